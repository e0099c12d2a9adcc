"""The formats that can be read: how to tell each, and how its files fall into splits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.store import read_files
from regbench.errors import InputError

SPLITS = ("train", "dev", "test")
Splits = dict[str, list[RawFile]]


def split_in_name(name: str) -> str | None:
    """The split that a folder is named after, or else that a word of the file's name gives."""
    *folders, file = name.lower().split("/")
    words = [*reversed(folders), *re.split(r"[^a-z0-9]+", file)]
    return next((word for word in words if word in SPLITS), None)


def _by_name(files: Sequence[RawFile]) -> Splits:
    return {split: [f for f in files if split_in_name(f.name) == split] for split in SPLITS}


@dataclass(frozen=True)
class Format:
    reader: str  # an import string, so that planning a run imports no reader
    wanted: Callable[[str], bool]  # by the file's name
    layout: str  # where its splits are looked for, in words
    split: Callable[[Sequence[RawFile]], Splits] = _by_name
    mark: bytes = b""  # tells it from other formats with the same suffix
    has_roles: bool = False
    has_tags: bool = False

    def read(self, files: Sequence[RawFile], split: str = "", **options: Any) -> Reading:
        module, _, function = self.reader.partition(":")
        reading: Reading = getattr(import_module(module), function)(files, split, **options)
        return reading


def _suffix(suffix: str) -> Callable[[str], bool]:
    return lambda name: name.lower().endswith(suffix)


FORMATS = {
    "webnlg": Format(
        "regbench.corpora.webnlg:read_webnlg",
        _suffix(".xml"),
        "XML files in folders named train, dev and test",
        mark=b"<entry",
    ),
}


def detect(root: Path) -> tuple[Format, list[RawFile]]:
    files = read_files(root, lambda name: any(f.wanted(name) for f in FORMATS.values()))
    found = [(kind, [f for f in files if kind.wanted(f.name)]) for kind in FORMATS.values()]
    found = [(kind, own) for kind, own in found if own]
    if not found:
        raise InputError(
            f"holds nothing in a format that regbench reads ({', '.join(FORMATS)})", root
        )
    # With no mark to be found, the first reader for that suffix says what is wrong with the file.
    return max(found, key=lambda p: sum(p[0].mark in f.data.replace(b"\0", b"") for f in p[1]))
