"""After a run: whatever else lies in the results folder is current, or is set aside or marked."""

import shutil
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from regbench.storage.files import remove, write_text
from regbench.storage.receipts import Receipt, read_receipt

OUTDATED = "outdated"
_MARK = "OUTDATED.txt"
# These hold no figure and take long to make, so they stay for when the config wants them again.
_KEPT_JOBS = ("read", "repeats", "dataset", "fold", "entities", "paragraphs", "train")
_FIGURES_OF_0_1_0 = (
    *("tables/*", "plots", "report.html", "provenance.json", "studies/*.json"),
    *("*/predictions/*/*.tsv", "*/scores/*/*.json", "*/comparison/*.json", "*/coverage/*.json"),
    *("*/xml/*", "*/example.html", "*/export", "*/sweep.*", "*/statistics.json"),
)


def _place_aside(path: Path, results: Path) -> Path:
    place = results / OUTDATED / path.relative_to(results)
    place.parent.mkdir(parents=True, exist_ok=True)
    return place


def keep_copy(path: Path, results: Path) -> Path:
    """Of an output that somebody changed, before it is made again. No later copy replaces it."""
    names = (path.with_stem(f"{path.stem}.changed-{number}") for number in count(1))
    place = next(p for name in names if not (p := _place_aside(name, results)).exists())
    (shutil.copytree if path.is_dir() else shutil.copy)(path, place)
    return place


def _outdated(
    receipts: dict[Path, Receipt], is_current: Callable[[Path, Receipt], bool]
) -> list[Path]:
    """Those that do not hold, and those that were made from one of these."""
    outdated = [path for path, receipt in receipts.items() if not is_current(path, receipt)]
    readers: dict[str, list[Path]] = {}
    for path, receipt in receipts.items():
        for name in (name for files in receipt.inputs.values() for name in files):
            readers.setdefault(name, []).append(path)
    for path in outdated:  # which grows
        for reader in (r for output in receipts[path].outputs for r in readers.get(output, ())):
            if reader not in outdated:
                outdated.append(reader)
    return outdated


def _mark(kept: list[Path], results: Path) -> None:
    by_corpus: dict[str, list[str]] = {}
    for path in sorted(kept):
        corpus, *rest = path.relative_to(results).parts
        by_corpus.setdefault(corpus, []).append("/".join(rest))
    for mark in results.glob(f"*/{_MARK}"):
        mark.unlink()
    for corpus, names in by_corpus.items():
        heading = "These are not of today's config, data and code. No table uses them.\n"
        write_text(results / corpus / _MARK, "\n".join([heading, *names, ""]))


def _unvouched(results: Path, receipts: Iterable[Receipt]) -> list[Path]:
    """What version 0.1.0 left, which kept stamps and wrote no receipts."""
    if not (results / ".stamps").is_dir():
        return []
    vouched = {Path(name) for receipt in receipts for name in receipt.outputs}
    return [
        path
        for pattern in _FIGURES_OF_0_1_0
        for path in results.glob(pattern)
        if path not in vouched
        and path.relative_to(results).parts[0] not in (OUTDATED, "receipts", "logs", "benchmarks")
    ]


def set_aside(results: Path, is_current: Callable[[Path, Receipt], bool]) -> list[Path]:
    """Move outdated figures to `outdated/`, and list outdated models and datasets beside them."""
    receipts = {
        path: receipt
        for path in sorted((results / "receipts").rglob("*.json"))
        if (receipt := read_receipt(path))
    }
    moved, kept, spent = _unvouched(results, receipts.values()), [], []
    for path in _outdated(receipts, is_current):
        outputs = [Path(name) for name in receipts[path].outputs]
        outputs = [file for file in outputs if file.exists() and file.is_relative_to(results)]
        if receipts[path].job in _KEPT_JOBS:
            kept += outputs
        else:
            moved += outputs
            spent.append(path)
    for path in moved:
        remove(place := _place_aside(path, results))
        shutil.move(path, place)
    for path in (*spent, results / ".stamps"):  # last, so that a kill leaves the rest to be found
        remove(path)
    _mark(kept, results)
    return moved
