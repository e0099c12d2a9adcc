"""The usual way in which files fall into splits: by a word in their path."""

import re
from collections.abc import Sequence

from regbench.corpora.reading import RawFile
from regbench.discourse import SPLITS

Splits = dict[str, list[RawFile]]
_SPLIT_NAMES = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["dev", "devel", "development", "valid", "validation"], "dev"),
    **dict.fromkeys(["test", "testing"], "test"),
}


def split_in_name(name: str) -> str | None:
    """Return the split that a folder is named after, or else that a word of the file's name is."""
    *folders, file = name.lower().split("/")
    words = [*reversed(folders), *re.split(r"[^a-z0-9]+", file)]
    exact = (word for word in words if word in SPLITS)
    loose = (_SPLIT_NAMES.get(word.rstrip("0123456789")) for word in words)
    return next(exact, None) or next(filter(None, loose), None)


def by_name(files: Sequence[RawFile]) -> Splits:
    return {split: [f for f in files if split_in_name(f.name) == split] for split in SPLITS}
