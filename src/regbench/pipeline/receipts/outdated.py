"""After a run, whatever regbench has left in the results folder is current, set aside or marked."""

import re
from collections.abc import Callable, Collection
from pathlib import Path

from regbench.pipeline.receipts.keeping import keep, move_to_outdated
from regbench.storage.files import write_text
from regbench.storage.receipts import Receipt, read_receipts

_MARK = "OUTDATED.txt"
_MARK_HEADING = "These are not of today's config, data and code. No table uses them.\n"
# These hold no figure and take long to make, so they stay for when the config wants them again.
_KEPT_JOBS = ("read", "repeats", "dataset", "fold", "entities", "paragraphs", "train")


def _outdated(
    receipts: dict[Path, Receipt], is_current: Callable[[Path, Receipt], bool]
) -> list[Path]:
    """List the receipts that are out of date, with every receipt downstream of them."""
    outdated = [path for path, receipt in receipts.items() if not is_current(path, receipt)]
    readers: dict[str, list[Path]] = {}
    writers: dict[str, list[Path]] = {}
    for path, receipt in receipts.items():
        for name in receipt.outputs:
            writers.setdefault(name, []).append(path)
        for name in (name for files in receipt.inputs.values() for name in files):
            readers.setdefault(name, []).append(path)
    for path in outdated:  # which grows
        # A file that another rule has written since is not of this job.
        outputs = (o for o in receipts[path].outputs if all(w in outdated for w in writers[o]))
        for reader in (r for output in outputs for r in readers.get(output, ())):
            if reader not in outdated:
                outdated.append(reader)
    return outdated


def _is_our_mark(path: Path) -> bool:
    pattern = re.escape(_MARK_HEADING) + r"\n([\w.-]+/[\w./-]+\n|[\w-]+\.[a-z]+\n)*"
    return path.is_file() and bool(re.fullmatch(pattern.encode(), path.read_bytes()))


def _mark(kept: list[Path], results: Path) -> None:
    """List the outdated files that stay in place, in a file in each corpus's folder."""
    names: dict[Path, list[str]] = {
        mark: [] for mark in results.glob(f"*/{_MARK}") if _is_our_mark(mark)
    }
    for path in sorted(kept):
        folder, *rest = path.relative_to(results).parts
        if rest:
            names.setdefault(results / folder / _MARK, []).append("/".join(rest))
    for mark, listed in names.items():
        if mark.exists() and not _is_our_mark(mark):
            keep(mark, results, "is not as regbench wrote it, and is about to be written")
        if listed:
            write_text(mark, "\n".join([_MARK_HEADING, *listed, ""]))
        else:
            mark.unlink()


def set_aside(
    results: Path, is_current: Callable[[Path, Receipt], bool], inputs: Collection[Path] = ()
) -> list[Path]:
    """Move outdated figures to `outdated/`, and return their new places.

    Outdated models and datasets are only marked, and so is whatever holds or is one of the
    `inputs`, which are the paths under `results` that the config names.
    """
    receipts = read_receipts(results)
    outdated = _outdated(receipts, is_current)
    # Two rules can write one file, as when a system gives way to handed-in predictions.
    current = {name for path in receipts.keys() - outdated for name in receipts[path].outputs}
    moved, kept = [], []
    for path in outdated:
        outputs = [Path(name) for name in receipts[path].outputs if name not in current]
        outputs = [file for file in outputs if file.exists() and file.is_relative_to(results)]
        is_named = any(a.is_relative_to(b) or b.is_relative_to(a) for a in outputs for b in inputs)
        if is_named or receipts[path].job.rpartition(".")[2] in _KEPT_JOBS:
            kept += outputs
            continue
        why = "is not of today's config, data and code"
        moved += [move_to_outdated(file, results, why) for file in outputs]
        path.unlink()  # last, so that a kill leaves the rest to be found
    _mark(kept, results)
    return moved
