"""The layout of the CoNLL-2012 shared task, which LitBank, OpenBoek and the PCC also have.

- A file's name ends in `conll`. A row needs the document's name, the part's number, the word's
  number and the word, and has the coreference in its last column.
- Tags, trees and named entities are used if they are there. The trees mark no subjects, so a
  subject is known by its place in the clause.
- The parts of a document are joined, but no chain continues into the next part.
- A document of the WSJ gets an id such as `wsj_0001`, as in ONF, and its genre is the two letters
  in an OntoNotes id. Any other id is the whole name after `#begin document`.
- An `.ann` file with a document's name, as in LitBank, gives each mention's form and type. `PER` is
  a person, `ORG` an organization and `VEH` an object; `GPE`, `LOC` and `FAC` are places.
- A table in `features/` with a document's name, as in OpenBoek, gives entities' types and genders.
- The layout of the Potsdam Commentary Corpus, with the word in the second column, is read too.
"""

import re
from collections.abc import Sequence

from regbench.corpora.formats.base import Format, in_build_folders
from regbench.corpora.reading import RawFile
from regbench.corpora.splits.by_path import Splits, split_in_name
from regbench.corpora.splits.wsj_sections import by_wsj_section

_VERSION = re.compile(r"(.*)\.v\d+_(\w+)_conll")


def _describes_mentions(file: RawFile) -> bool:
    return file.name.lower().endswith((".ann", ".tsv"))


def _is_conll(name: str) -> bool:
    is_openboeks = re.search(r"(^|/)features/[^/]+\.tsv$", name)
    return name.lower().endswith(("conll", ".conll2012", ".ann")) or bool(is_openboeks)


def _why_unread(name: str) -> str:
    is_foreign = _is_conll(name) and re.search(r"(^|[/.])(arabic|chinese)[/.]", name)
    return "file_in_another_language" if is_foreign else ""


def _split(files: Sequence[RawFile]) -> Splits:
    """Split the texts, and put each one's table of mentions with it, wherever that lies."""
    tables = [file for file in files if _describes_mentions(file)]
    splits = by_wsj_section([file for file in files if not _describes_mentions(file)])
    for split, texts in splits.items():
        stems = {file.path.stem for file in texts}
        texts += [
            file for file in tables if file.path.stem in stems or split_in_name(file.name) == split
        ]
    return splits


def _passed_over(files: Sequence[RawFile]) -> dict[str, str]:
    """Keep one of the shared task's versions of each text, the gold one if it is there."""
    reasons = in_build_folders(files)
    kept: set[tuple[str | None, str]] = set()
    for file in sorted(files, key=lambda file: not file.name.endswith("_gold_conll")):
        if _describes_mentions(file) and not re.search(b"MENTION|sentno", file.searchable()):
            reasons[file.name] = "file_of_other_annotation"
        elif file.name not in reasons and (version := _VERSION.fullmatch(file.name)):
            text = (split_in_name(file.name), version[1].rpartition("annotations/")[2])
            if text in kept:
                reasons[file.name] = "file_copy"
            kept.add(text)
    return reasons


FORMAT = Format(
    "regbench.corpora.formats.conll2012.reader:read_conll2012",
    lambda name: _is_conll(name) and not _why_unread(name),
    "files that end in conll, of the WSJ or with train, dev or test in their path",
    _split,
    mark=b"#begin document",
    layers=("paragraphs",),
    has_roles=True,
    has_tags=True,
    has_genres=True,
    has_chains=True,
    takes_language=True,
    may_need_parser=True,
    why_unread=_why_unread,
    passed_over=_passed_over,
)
