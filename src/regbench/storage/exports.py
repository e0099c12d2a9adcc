"""What a system from elsewhere is given, and a digest that ties its predictions to that."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from regbench.discourse import Document
from regbench.errors import InputError
from regbench.storage.datasets import read_dataset
from regbench.storage.decoding import read_text
from regbench.storage.earlier_exports import (
    WITH_SLIPS,
    WITHDRAWN,
    corpus_digest,
    with_case_from_answers,
    with_genitives_before_endings,
    without_implied_genitives,
)
from regbench.storage.files import write_text
from regbench.storage.predictions import read_prediction_rows

Splits = Mapping[str, Sequence[Document]]
SEEN = Path("predictions.lock")  # for each handed-in file, the export that it was first used with


def read_splits(
    datasets: Mapping[str, Path], layers: Sequence[Path] | None
) -> dict[str, list[Document]]:
    return {split: read_dataset(path, layers) for split, path in datasets.items()}


def without_test_answers(splits: Splits) -> dict[str, Sequence[Document]]:
    return {**splits, "test": [document.without_answers() for document in splits["test"]]}


def export_digest(splits: Splits) -> str:
    """Digest all that a system is given, which leaves out the answers of test."""
    exported = msgspec.json.encode(without_test_answers(splits), order="sorted")
    return hashlib.sha256(exported).hexdigest()[:16]


def _earlier_difference(stated: str, splits: Splits) -> str:
    """Say how `stated` differed from today's export, if an earlier release gave it these splits."""
    if stated in WITH_SLIPS.values():
        is_of_these = WITH_SLIPS.get(corpus_digest(without_test_answers(splits))) == stated
        return "which had slips in its templates" if is_of_these else ""
    for as_released, difference in (
        (with_case_from_answers, "in which a slot's case depended on its answer"),
        (with_genitives_before_endings, "in which a slot before an 's was a genitive"),
        (without_implied_genitives, "in which a possessive slot had no case"),
    ):
        if export_digest({s: list(map(as_released, d)) for s, d in splits.items()}) == stated:
            return difference
    return ""


def _notes_if_usable(
    path: Path, stated: str, digest: str, splits: Splits | None
) -> list[str] | None:
    """Return no note for today's export, one for an earlier release's, and None for any other."""
    if stated == digest:
        return []
    if stated in WITHDRAWN:
        raise InputError(f"was made from the export {stated}, but {WITHDRAWN[stated]}", path)
    if splits and (difference := _earlier_difference(stated, splits)):
        return [
            f"{path.name} was made from an earlier release's export ({stated}), {difference}. "
            "Its targets and answers are today's, so it is scored."
        ]
    return None


def states_export(path: Path) -> bool:
    """Tell whether a file of predictions names an export in its column `export`."""
    return any(row["export"] for row in read_prediction_rows(path))


def check_stated_export(path: Path, digest: str, splits: Splits | None = None) -> list[str]:
    """Refuse a file whose column `export` names other data, and return the notes on it.

    Given the `splits` that were digested, it may also name their digest in an earlier release.
    """
    rows = [row for row in read_prediction_rows(path) if row["export"]]
    stated = dict.fromkeys(row["export"] for row in rows)
    notes = {export: _notes_if_usable(path, export, digest, splits) for export in stated}
    for row in (row for row in rows if notes[row["export"]] is None):
        if splits and "train" not in splits:
            cause = (
                f"states the export {row['export']}, and that of the whole corpus is {digest}. "
                "The corpus is in folds, and each of its training sets has an export of its own; "
                "if the file was made from today's, remove its column export"
            )
            raise InputError(cause, path, row.line)
        cause = (
            f"was made from the export {row['export']}, but the data has changed and is now "
            f"{digest}"
        )
        raise InputError(f"{cause}; run the system again on the new export", path, row.line)
    return [note for found in notes.values() for note in found or ()]


def check_first_use(path: Path, name: str, digest: str, splits: Splits | None = None) -> list[str]:
    """Refuse a file that names no export if the data has changed since its first use.

    That use is recorded under `name`. Return the notes on the file.
    """
    record = SEEN / name
    if not record.exists():
        write_text(record, f"{digest}\n")
    if (notes := _notes_if_usable(path, read_text(record).strip(), digest, splits)) is None:
        cause = "was handed in before the data changed; run the system again on the new export"
        raise InputError(f"{cause}, or delete {record} if the change cannot affect it", path)
    return notes
