"""Predictions as a table or JSON lines: `id`, and any of `prediction`, `form` and probabilities."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from regbench.discourse import Document, Prediction
from regbench.errors import InputError, first_few
from regbench.language.forms import EMPTY, declared_form
from regbench.language.probabilities import (
    FIVE_FORMS,
    check_probabilities,
    five_way_name,
    likeliest,
)
from regbench.storage.decoding import read_text
from regbench.storage.files import write_text
from regbench.storage.json_rows import json_rows
from regbench.storage.tables import Row, as_plain_text, read_rows

# We write p_name, and also read such headings as "P(name)", "proba_name" and "name probability".
_FORM = "|".join([*FIVE_FORMS, "proper[ _]name", "common", "zero"])
_MARK = "p|pr|prob|proba|probs|probability|probabilities"
_PROBABILITY_COLUMN = re.compile(
    rf"(?:{_MARK})[\W_]*(?:of[ _])?({_FORM})\W*|({_FORM})[\W_]*(?:{_MARK})\W*"
)


def write_predictions(path: Path, predictions: Mapping[str, Prediction]) -> None:
    """Write predictions as tab-separated values, without quoting."""
    forms = [f for f in FIVE_FORMS if any(f in p.probabilities for p in predictions.values())]
    rows = [("id", "prediction", "form", "alternative", *(f"p_{form}" for form in forms))]
    for name, p in predictions.items():
        chances = (str(p.probabilities.get(form, "")) for form in forms)
        rows.append(
            (name, " ".join(p.text.split()), p.form, " ".join(map(str, p.alternative)), *chances)
        )
    write_text(path, "".join("\t".join(row) + "\n" for row in rows))


def read_prediction_rows(path: Path) -> list[Row]:
    """Read the rows of a file that has ids, and words, forms or the forms' probabilities."""

    def missing(names: list[str]) -> list[str]:
        has_forms = "form" in names or any(map(_PROBABILITY_COLUMN.fullmatch, names))
        has_forms = has_forms or ("prediction" not in names and bool(_bare_columns(names)))
        return [
            name for name in (["id"] if has_forms else ["id", "prediction"]) if name not in names
        ]

    text = as_plain_text(read_text(path))
    if re.match(r'\s*(\[\s*)?\{\s*"', text) or path.suffix.lower() in (".jsonl", ".json"):
        return json_rows(text, path, missing)
    return read_rows(path, missing)


def _bare_columns(names: Collection[str]) -> list[str]:
    """List the headings that are just a form, as in a classifier's table, if there are several."""
    bare = [name for name in names if re.fullmatch(_FORM, name)]
    return bare if len(bare) > 1 else []


def _number(cell: str) -> float | None:
    """Read a number, also with a spreadsheet's decimal comma, minus sign or per cent sign."""
    try:
        number = float(cell.removesuffix("%").replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return None
    return number / 100 if cell.endswith("%") else number


def _probability_columns(rows: Sequence[Row]) -> dict[str, str]:
    """Map the columns of probabilities to their forms. A bare heading needs numbers under it."""
    names = dict.fromkeys(name for row in rows for name in row.values)
    headings = filter(None, map(_PROBABILITY_COLUMN.fullmatch, names))
    columns = {heading[0]: heading[1] or heading[2] for heading in headings}
    if not columns:
        bare = _bare_columns(names)
        numeric = [name for name in bare if any(_number(row[name]) is not None for row in rows)]
        columns = {name: name for name in bare} if len(numeric) > 1 else {}
    return {column: five_way_name(form.replace("_", " ")) for column, form in columns.items()}


def _probabilities(row: Row, columns: Mapping[str, str], path: Path) -> dict[str, float]:
    probabilities = {}
    try:
        for column, form in columns.items():
            if not row[column]:
                continue
            if form in probabilities:
                raise InputError(f"two columns give the probability of {form}")
            if (number := _number(row[column])) is None:
                raise InputError(f"{column} is {row[column]!r}, which is not a number")
            probabilities[form] = number
        check_probabilities(probabilities)
    except InputError as error:
        raise InputError(error.cause, path, row.line) from None
    return probabilities


def has_words(predictions: Mapping[str, Prediction]) -> bool:
    """Tell whether the predictions are words, even if all are empty, rather than forms alone."""
    if any(p.text not in ("", "_") or p.alternative for p in predictions.values()):
        return True
    return all(p.form in ("", EMPTY) for p in predictions.values())


def read_predictions(path: Path, documents: Sequence[Document]) -> dict[str, Prediction]:
    """Read exactly one prediction for each target of `documents`, or refuse the file."""
    rows = read_prediction_rows(path)
    check_ids([row["id"] for row in rows], documents, path)
    predictions, columns = {}, _probability_columns(rows)
    for row in rows:
        indices = row["alternative"].split()
        if not all(index.isdecimal() or index == "-1" for index in indices):
            cause = f"the alternative {row['alternative']!r} is not a list of whole numbers"
            raise InputError(cause, path, row.line)
        choice, form = tuple(map(int, indices)), row["form"].lower()
        probabilities = _probabilities(row, columns, path)
        if probabilities and not (row["prediction"] or form or choice):
            form = likeliest(probabilities)
        elif not probabilities and not {"prediction", "form"} & row.values.keys():
            raise InputError("has no probabilities, no form and no prediction", path, row.line)
        predictions[row["id"]] = Prediction(row["prediction"], form, choice, probabilities)
    is_blank = all(
        p.form in ("", EMPTY) and not (p.alternative or p.probabilities)
        for p in predictions.values()
    )
    if rows and is_blank and not any("prediction" in row.values for row in rows):
        raise InputError("has no column prediction, and its column form names no form", path)
    is_scored_by_words = has_words(predictions) and not any(d.asks_for_forms for d in documents)
    for row in () if is_scored_by_words else rows:
        if row["form"] and not declared_form(predictions[row["id"]]):
            cause = f"the form is {row['form']!r}; it can be {', '.join(FIVE_FORMS)}"
            raise InputError(cause, path, row.line)
    return predictions


def check_ids(ids: Sequence[str], documents: Sequence[Document], place: Path | str) -> None:
    """Refuse ids that are not those of the documents' targets, each given once."""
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
        is_foreign = counts and not counts.keys() & wanted.keys()
        hint = ". None fits, so check the corpus and the split" if is_foreign else ""
        raise InputError("; ".join(causes) + hint, place)
