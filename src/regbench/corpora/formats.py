"""The formats that can be read: how to tell each, and how its files fall into splits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from regbench.corpora.grec_splits import split_grec
from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.store import read_files
from regbench.errors import InputError
from regbench.files import decode

SPLITS = ("train", "dev", "test")
Splits = dict[str, list[RawFile]]


def split_in_name(name: str) -> str | None:
    """The split that a folder is named after, or else that a word of the file's name gives."""
    *folders, file = name.lower().split("/")
    words = [*reversed(folders), *re.split(r"[^a-z0-9]+", file)]
    return next((word for word in words if word in SPLITS), None)


def _split_in_folder(name: str) -> str | None:
    return split_in_name(name.rpartition("/")[0] + "/")


def _by_name(files: Sequence[RawFile]) -> Splits:
    return {split: [f for f in files if split_in_name(f.name) == split] for split in SPLITS}


def _by_wsj_section(files: Sequence[RawFile]) -> Splits:
    """The CoNLL-2012 split. Files that are not of the WSJ go by their folder."""
    sections = {0: "dev", 1: "dev", 22: "dev", 24: "dev", 23: "test"}
    wsj = [(f, found) for f in files if (found := re.search(r"wsj_(\d\d)\d\d\.onf$", f.name))]
    if not wsj:
        return _by_name(files)
    return {s: [f for f, n in wsj if sections.get(int(n[1]), "train") == s] for s in SPLITS}


def _by_splits_file(files: Sequence[RawFile]) -> Splits:
    """GUM lists its documents in splits.md, under a heading for each split."""
    lists = [file for file in files if file.name.endswith("splits.md")]
    if not lists:
        return _by_name(files)
    split_of, split = {}, ""
    for line in decode(lists[0].data, lists[0].place).split("\n"):
        split = line.strip("# ") if line.startswith("#") else split
        split_of[f"{line.strip('*- ')}.conllu"] = split
    return {s: [f for f in files if split_of.get(f.name.rpartition("/")[2]) == s] for s in SPLITS}


def _is_conllu(name: str) -> bool:
    return name.lower().endswith(".conllu") or name.rpartition("/")[2] == "splits.md"


def _is_wsj_or_other_onf(name: str) -> bool:
    """Of the LDC's release, which has several gigabytes of ONF, only the WSJ part."""
    of_another_part = re.search(r"(^|/)\d\d/(?!wsj_)[^/]*$", name)
    return name.lower().endswith(".onf") and not of_another_part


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
    "grec": Format(
        "regbench.corpora.grec:read_grec",
        _suffix(".xml"),
        "XML files in folders named train and dev",
        lambda files: split_grec(files, _split_in_folder),
        mark=b"<PARAGRAPH",
        has_roles=True,
    ),
    "jsonl": Format(
        "regbench.corpora.jsonl:read_jsonl",
        _suffix(".jsonl"),
        ".jsonl files with train, dev or test in their path",
        has_roles=True,
        has_tags=True,
    ),
    "onf": Format(
        "regbench.corpora.onf:read_onf",
        _is_wsj_or_other_onf,
        "the WSJ part of OntoNotes (files such as wsj_2300.onf), or folders train, dev and test",
        _by_wsj_section,
        has_roles=True,
        has_tags=True,
    ),
    "conllu": Format(
        "regbench.corpora.conllu:read_conllu",
        _is_conllu,
        ".conllu files with GUM's splits.md, or with train, dev or test in their path",
        _by_splits_file,
        has_roles=True,
        has_tags=True,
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
