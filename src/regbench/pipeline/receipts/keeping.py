"""A run destroys only what it wrote. Anything else that is in its way goes to `outdated/`."""

import os
import shutil
import sys
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from regbench.errors import InputError
from regbench.pipeline.receipts.digests import Digests
from regbench.storage.receipts import read_receipt, read_receipts

OUTDATED = "outdated"
NOTES = "NOTES.txt"
LOG_HEADING = "The log of regbench's rule"
_BENCHMARK_HEADING = b"s\th:m:s\t"
_SNAKEMAKES_MARK = ".snakemake_timestamp"


def move_to_outdated(path: Path, results: Path, why: str) -> Path:
    """Move a file or folder into `outdated/`, under a free name, with a note of why."""
    if not path.is_relative_to(results):  # a download, which the presets share
        results = results.parent
    wanted = results / OUTDATED / path.relative_to(results)
    numbered = (wanted.with_stem(f"{wanted.stem}.{number}") for number in count(2))
    place = next(name for name in chain([wanted], numbered) if not os.path.lexists(name))
    place.parent.mkdir(parents=True, exist_ok=True)
    with (results / OUTDATED / NOTES).open("a", encoding="utf-8", errors="replace") as notes:
        notes.write(f"{datetime.now():%Y-%m-%d %H:%M} {path} {why}. It is kept as {place}.\n")
    shutil.move(path, place)
    return place


def keep(path: Path, results: Path, why: str) -> None:
    """Move something of the user's into `outdated/`, and tell them."""
    place = move_to_outdated(path, results, why)
    print(f"Note: {path} {why}. It is kept as {place}.", file=sys.stderr)


class Keeper:
    """It is shown each file of regbench's rules before Snakemake deletes that file."""

    def __init__(self, results: Path, digests: Digests) -> None:
        self._results, self._digests = results, digests
        self._cleared: set[Path] = set()

    @cached_property
    def _written(self) -> dict[str, set[str]]:
        """The digests that the receipts give for each path, read before any of them is deleted."""
        written = defaultdict(set)
        for receipt in read_receipts(self._results).values():
            for path, digest in (receipt.outputs | receipt.logs).items():
                written[path].add(digest)
        return dict(written)

    def clear_the_way(self, path: Path) -> None:
        """Move whatever regbench did not write from this path to `outdated/`."""
        recorded = self._written.get(str(path))
        if path in self._cleared:  # so what is there now is from a job that failed
            return
        if path.is_dir() and not any(path.iterdir()):
            return
        if path.exists() and not self._is_ours(path, recorded):
            why = "was changed after it was made" if recorded else "is not known to be regbench's"
            move = move_to_outdated if path.suffix == ".log" else keep
            move(path, self._results, f"{why}, and a job is about to write there")
        elif path.is_dir() and not path.is_symlink():
            # A digest leaves out hidden files.
            for hidden in sorted([*path.rglob(".*"), *path.rglob("__pycache*")]):
                if hidden.name != _SNAKEMAKES_MARK and os.path.lexists(hidden):
                    keep(hidden, self._results, "lies in a folder that a job is about to replace")
        self._cleared.add(path)

    def _is_ours(self, path: Path, recorded: set[str] | None) -> bool:
        if recorded:
            with suppress(InputError):  # such as a broken link inside it
                return self._digests.path(path) in recorded
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(4096)
        if path.suffix == ".log":  # of a job that failed, and so has no receipt
            return not start or start.startswith(LOG_HEADING.encode())
        if start.startswith(_BENCHMARK_HEADING):
            return len(start.splitlines()) == 2
        return not start or ("receipts" in path.parts and read_receipt(path) is not None)
