"""The layout of the CoNLL-2012 shared task, which LitBank also has."""

import re
from collections.abc import Sequence

from regbench.corpora.formats.base import Format, in_build_folders
from regbench.corpora.reading import RawFile
from regbench.corpora.splits.by_path import Splits, split_in_name
from regbench.corpora.splits.wsj_sections import by_wsj_section

_VERSION = re.compile(r"(.*)\.v\d+_(\w+)_conll")


def _describes_mentions(file: RawFile) -> bool:
    return file.name.lower().endswith(".ann")


def _is_conll(name: str) -> bool:
    return name.lower().endswith(("conll", ".conll2012", ".ann"))


def _why_unread(name: str) -> str:
    is_foreign = _is_conll(name) and re.search(r"(^|[/.])(arabic|chinese)[/.]", name)
    return "file_in_another_language" if is_foreign else ""


def _split(files: Sequence[RawFile]) -> Splits:
    """Split the texts, and put each one's .ann file with it, wherever that lies."""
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
        if _describes_mentions(file) and b"MENTION" not in file.searchable():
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
