"""Prediction files: `id`, `prediction`, and optionally `form` and `alternative`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from regbench.discourse import Document, Prediction
from regbench.errors import InputError, first_few
from regbench.storage.files import write_text
from regbench.storage.tables import read_table


def write_predictions(path: Path, predictions: Mapping[str, Prediction]) -> None:
    rows = [("id", "prediction", "form", "alternative")] + [
        (name, " ".join(p.text.split()), p.form, " ".join(map(str, p.alternative)))
        for name, p in predictions.items()
    ]
    write_text(path, "".join("\t".join(row) + "\n" for row in rows))


def read_predictions(path: Path, documents: Sequence[Document]) -> dict[str, Prediction]:
    """Exactly one prediction for each target of `documents`, or an error."""
    rows = read_table(path, ["id", "prediction"])
    check_ids([row["id"] for row in rows], documents, path)
    predictions = {}
    for row in rows:
        indices = row["alternative"].split()
        if not all(index.isdecimal() or index == "-1" for index in indices):
            cause = f"the alternative {row['alternative']!r} is not a list of whole numbers"
            raise InputError(cause, path, row.line)
        choice = tuple(map(int, indices))
        predictions[row["id"]] = Prediction(row["prediction"], row["form"].lower(), choice)
    return predictions


def check_ids(ids: Sequence[str], documents: Sequence[Document], place: Path | str) -> None:
    wanted = dict.fromkeys(slot.id for document in documents for slot in document.targets())
    counts = Counter(ids)
    faults = {
        "missing": [name for name in wanted if name not in counts],
        "not in this split": [name for name in counts if name not in wanted],
        "repeated": [name for name, count in counts.items() if count > 1],
    }
    causes = [
        f"{len(names):,} {'id is' if len(names) == 1 else 'ids are'} {fault} ({first_few(names)})"
        for fault, names in faults.items()
        if names
    ]
    if causes:
        raise InputError("; ".join(causes), place)
