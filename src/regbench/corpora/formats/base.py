"""What a format is, and the usual ways in which files fall into splits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from regbench.corpora.reading import RawFile, Reading
from regbench.discourse import SPLITS

Splits = dict[str, list[RawFile]]


def split_in_name(name: str) -> str | None:
    """The split that a folder is named after, or else that a word of the file's name gives."""
    *folders, file = name.lower().split("/")
    words = [*reversed(folders), *re.split(r"[^a-z0-9]+", file)]
    return next((word for word in words if word in SPLITS), None)


def by_name(files: Sequence[RawFile]) -> Splits:
    return {split: [f for f in files if split_in_name(f.name) == split] for split in SPLITS}


def with_suffix(suffix: str) -> Callable[[str], bool]:
    return lambda name: name.lower().endswith(suffix)


@dataclass(frozen=True)
class Format:
    reader: str  # module:function, so that planning a run imports no reader
    wanted: Callable[[str], bool]  # by the file's name
    layout: str  # where its splits are looked for, in words
    split: Callable[[Sequence[RawFile]], Splits] = by_name
    mark: bytes = b""  # tells it from other formats with the same suffix
    protocol: str = "same"  # how it is scored
    layers: tuple[str, ...] = ()  # what comes from other files than the split's own
    has_roles: bool = False
    has_tags: bool = False
    has_alternatives: bool = False  # each slot lists what may fill it
    has_chains: bool = False  # its slots are made from coreference, by `nested` and `gender`
    has_unseen_domains: bool = False  # test domains that train lacks are scored apart
    has_long_texts: bool = True  # long enough for an example page
    tests_on_official_dev: bool = False  # unless the corpus is given a test set

    def read(self, files: Sequence[RawFile], split: str = "", **options: Any) -> Reading:
        module, _, function = self.reader.partition(":")
        reading: Reading = getattr(import_module(module), function)(files, split, **options)
        return reading


def format_module(name: str) -> str:
    return f"regbench.corpora.formats.{name.replace('-', '_')}"


def load_format(name: str) -> Format:
    record: Format = import_module(format_module(name)).FORMAT
    return record
