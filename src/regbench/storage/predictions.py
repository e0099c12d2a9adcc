"""Prediction files: `id`, then `prediction` or `form` or both, and optionally `alternative`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from regbench.discourse import Document, Prediction
from regbench.errors import InputError, first_few
from regbench.language.forms import EMPTY, declared_form
from regbench.storage.files import write_text
from regbench.storage.tables import Row, read_rows


def write_predictions(path: Path, predictions: Mapping[str, Prediction]) -> None:
    rows = [("id", "prediction", "form", "alternative")] + [
        (name, " ".join(p.text.split()), p.form, " ".join(map(str, p.alternative)))
        for name, p in predictions.items()
    ]
    write_text(path, "".join("\t".join(row) + "\n" for row in rows))


def read_prediction_rows(path: Path) -> list[Row]:
    """A file with a column `form` needs no words."""

    def missing(names: list[str]) -> list[str]:
        return [
            name
            for name in ("id", "form" if "form" in names else "prediction")
            if name not in names
        ]

    return read_rows(path, missing)


def has_words(predictions: Mapping[str, Prediction]) -> bool:
    """False for forms alone. If there are no forms either, the words are there, and all empty."""
    if any(p.text not in ("", "_") or p.alternative for p in predictions.values()):
        return True
    return all(p.form in ("", EMPTY) for p in predictions.values())


def read_predictions(path: Path, documents: Sequence[Document]) -> dict[str, Prediction]:
    """Exactly one prediction for each target of `documents`, or an error."""
    rows = read_prediction_rows(path)
    check_ids([row["id"] for row in rows], documents, path)
    predictions = {}
    for row in rows:
        indices = row["alternative"].split()
        if not all(index.isdecimal() or index == "-1" for index in indices):
            cause = f"the alternative {row['alternative']!r} is not a list of whole numbers"
            raise InputError(cause, path, row.line)
        choice = tuple(map(int, indices))
        predictions[row["id"]] = Prediction(row["prediction"], row["form"].lower(), choice)
    is_blank = all(p.form in ("", EMPTY) and not p.alternative for p in predictions.values())
    if rows and is_blank and not any("prediction" in row.values for row in rows):
        raise InputError("has no column prediction, and its column form names no form", path)
    is_scored_by_words = has_words(predictions) and all(d.has_words for d in documents)
    for row in () if is_scored_by_words else rows:
        if row["form"] and not declared_form(predictions[row["id"]]):
            cause = f"the form is {row['form']!r}; it can be name, description, pronoun or empty"
            raise InputError(cause, path, row.line)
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
