"""Digests of what a dataset's files say, which do not depend on the library that wrote them."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record


def data_digests(files: Iterable[Path]) -> dict[str, str]:
    """Digest each split and layer, under its name."""

    def of(path: Path) -> str:
        is_split = path.suffix == ".parquet"
        content = read_dataset(path, layers=[]) if is_split else read_record(path, "layer")
        return hashlib.sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:16]

    return {path.stem: of(path) for path in files}


def data_difference(recorded: Mapping[str, str], today: Mapping[str, str]) -> str:
    """Name the splits and layers that are not as recorded, or return nothing if all are."""
    changed = [name for name, mark in recorded.items() if today.get(name) != mark]
    return f"the data differs in {', '.join(changed)}" if changed else ""
