"""How the WSJ part of OntoNotes falls into splits, in whichever format it comes."""

import re
from collections.abc import Sequence

from regbench.corpora.reading import RawFile
from regbench.corpora.splits.by_path import Splits, split_in_name
from regbench.discourse import SPLITS

_SECTIONS = {0: "dev", 1: "dev", 22: "dev", 24: "dev", 23: "test"}


def wsj_section(name: str) -> int | None:
    match = re.search(r"wsj_(\d\d)\d\d\.[^/]*$", name)
    return int(match[1]) if match else None


def by_wsj_section(files: Sequence[RawFile]) -> Splits:
    """Split as CoNLL-2012 does. Files that are not of the WSJ go by their path."""
    splits: Splits = {split: [] for split in SPLITS}
    for file in files:
        section = wsj_section(file.name)
        split = split_in_name(file.name) if section is None else _SECTIONS.get(section, "train")
        if split:
            splits[split].append(file)
    return splits
