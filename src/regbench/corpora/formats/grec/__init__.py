"""The XML of the GREC tasks, and how its files fall into splits when no test set is at hand.

The official dev set is then our test split, and a seeded tenth of the training set is our dev.

In a test set, files with the same `TEXT ID` are human versions of one text.
"""

import hashlib
import re
from collections.abc import Sequence

from regbench.corpora.formats.base import Format, stray_xml, with_suffix
from regbench.corpora.reading import RawFile
from regbench.corpora.splits.by_path import Splits, split_in_name

# By TEXT ID, for the copy of GREC-2.0 that is not split. 56, 226 and 227 are uncertain.
OFFICIAL_MSR_DEV = frozenset(
    "2 5 56 73 81 167 176 219 226 227 241 245 280 334 348 350 383 392 394 395 397 417 418 421 434 "
    "440 456 501 509 514 529 535 550 552 570 594 600 619 622 631 736 740 747 794 846 890".split()
) | {str(number) for number in range(936, 987)}


def text_id(file: RawFile) -> str:
    match = re.search(rb"""<TEXT\s[^>]*?ID\s*=\s*["']\s*([^"'\s]*)""", file.searchable())
    return match[1].decode(errors="replace") if match else file.name


def _is_held_out(name: str) -> bool:
    return int(hashlib.sha256(f"regbench:{name}".encode()).hexdigest(), 16) % 10 == 0


def _split_in_folder(name: str) -> str | None:
    return split_in_name(name.rpartition("/")[0] + "/")


def _split(files: Sequence[RawFile]) -> Splits:
    has_folders = any(_split_in_folder(file.name) == "dev" for file in files)
    splits: Splits = {"train": [], "dev": [], "test": []}
    for file in files:
        if has_folders:
            official = _split_in_folder(file.name) or "train"
        elif b"<GREC-ITEM" in file.searchable():
            official = None
        else:
            official = "dev" if text_id(file) in OFFICIAL_MSR_DEV else "train"
        if official == "dev":
            splits["test"].append(file)
        elif official == "train":
            splits["dev" if _is_held_out(text_id(file)) else "train"].append(file)
    return splits


FORMAT = Format(
    "regbench.corpora.formats.grec.reader:read_grec",
    with_suffix(".xml"),
    "XML files in folders named train and dev",
    _split,
    mark=b"<PARAGRAPH",
    protocol="geval",
    has_roles=True,
    has_alternatives=True,
    tests_on_official_dev=True,
    has_local_ids=True,
    passed_over=stray_xml(b"<TEXT"),
)
