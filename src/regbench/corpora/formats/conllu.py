"""CoNLL-U with coreference, as GUM and CorefUD have it."""

from collections.abc import Sequence

from regbench.corpora.formats.base import Format, Splits, by_name
from regbench.corpora.reading import RawFile
from regbench.discourse import SPLITS
from regbench.storage.decoding import decode


def _by_splits_file(files: Sequence[RawFile]) -> Splits:
    """GUM lists its documents in splits.md, under a heading for each split."""
    lists = [file for file in files if file.name.endswith("splits.md")]
    if not lists:
        return by_name(files)
    split_of, split = {}, ""
    for line in decode(lists[0].data, lists[0].place).split("\n"):
        split = line.strip("# ") if line.startswith("#") else split
        split_of[f"{line.strip('*- ')}.conllu"] = split
    return {s: [f for f in files if split_of.get(f.name.rpartition("/")[2]) == s] for s in SPLITS}


def _is_conllu(name: str) -> bool:
    return name.lower().endswith(".conllu") or name.rpartition("/")[2] == "splits.md"


FORMAT = Format(
    "regbench.corpora.conllu:read_conllu",
    _is_conllu,
    ".conllu files with GUM's splits.md, or with train, dev or test in their path",
    _by_splits_file,
    has_roles=True,
    has_tags=True,
    has_chains=True,
)
