"""CoNLL-U with coreference, as GUM and CorefUD have it.

- Its files are `*.conllu`, with coreference in `Entity=`. The comment `# global.Entity` gives the
  order of the fields: the chain is `eid` or `GRP`, and the type is `etype` or `entity`.
- A blank or foreign XPOS is worked out from the UPOS, the features and the word.
- A discontinuous mention is no slot, though the part with its head can give the entity its label.
- Where the language drops pronouns, a mention on an empty node is a slot if its relation in DEPS is
  that of a subject, an object or a possessor.
- The genre is `# meta::genre`, or the one in a GUM id.
- In a checkout of GUM, the chains come from `coref/ontogum/conllu/` and the types from `dep/`.
"""

import re
from collections.abc import Sequence

from regbench.corpora.formats.base import Format, in_build_folders
from regbench.corpora.reading import RawFile
from regbench.corpora.splits.by_path import Splits, by_name
from regbench.discourse import SPLITS

_NEW_DOCUMENT = re.compile(rb"# ?newdoc[ _]id ?=([^\r\n]*)")
_WORD = re.compile(rb"(?m)^\d+\t([^\t]*)")


def _lists_splits(name: str) -> bool:
    return name.rpartition("/")[2] == "splits.md"


def _by_splits_file(files: Sequence[RawFile]) -> Splits:
    """Split by GUM's splits.md, which lists the documents under a heading for each split."""
    lists = [file for file in files if _lists_splits(file.name)]
    texts = [file for file in files if not _lists_splits(file.name)]
    if not lists:
        return by_name(texts)
    listing = min(lists, key=lambda file: file.name.count("/"))
    splits_of: dict[str, set[str]] = {}
    split = ""
    for line in listing.text().split("\n"):
        split = line.strip("# \t").lower() if line.startswith("#") else split
        splits_of.setdefault(line.strip("*- \t") + ".conllu", set()).add(split)
    splits: Splits = {
        split: [f for f in texts if split in splits_of.get(f.path.name, ())] for split in SPLITS
    }
    return splits if any(splits.values()) else by_name(texts)


def _passed_over(files: Sequence[RawFile]) -> dict[str, str]:
    """Pass over a file if others hold all its documents, with coreference or in a split."""
    reasons = in_build_folders(files)
    rest = [file for file in files if file.name not in reasons]
    placed = {file.name for part in _by_splits_file(rest).values() for file in part}
    described = []
    for file in (file for file in rest if not _lists_splits(file.name)):
        data = file.searchable()
        names = {name.strip() for name in _NEW_DOCUMENT.findall(data)}
        names = names or {b" ".join([file.path.stem.encode(), *_WORD.findall(data)])}
        rank = (b"Entity=" not in data, file.name not in placed)
        described.append((rank, file.name, names))
    best: dict[bytes, tuple[bool, bool]] = {}
    for rank, name, documents in sorted(described):
        ranks = [best.setdefault(document, rank) for document in documents]
        # GUM's dep/ pairs with OntoGUM, which finds no chain at all in a few texts.
        if max(ranks) < rank and not (name in placed and "ontogum" in name.split("/")):
            reasons[name] = "file_copy"
    return reasons


FORMAT = Format(
    "regbench.corpora.formats.conllu.reader:read_conllu",
    lambda name: name.lower().endswith(".conllu") or _lists_splits(name),
    ".conllu files with GUM's splits.md, or with train, dev or test in their path",
    _by_splits_file,
    has_roles=True,
    has_tags=True,
    has_genres=True,
    has_chains=True,
    takes_language=True,
    is_index=_lists_splits,
    passed_over=_passed_over,
)
