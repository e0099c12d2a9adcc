"""Ratings as a file: our CSV, one judgement in a row, or a Mechanical Turk batch file."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from regbench.errors import InputError
from regbench.human.design.questions import without_decimals
from regbench.human.design.scales import SCALES, Range, guess_scale
from regbench.human.design.study import Rating, ScaleName
from regbench.human.storage.mturk import from_mturk
from regbench.storage.tables import Row, read_rows

COLUMNS = ("participant", "item", "system", "criterion", "score")
_BATCH = ("workerid", "assignmentstatus")
CRITERIA = (
    *("fluency", "grammar", "grammaticality", "clarity", "coherence"),
    *("adequacy", "naturalness", "quality", "informativeness"),
)


def _missing(names: list[str]) -> list[str]:
    """List the columns that a header lacks, to be our own file's or else a batch file's."""
    ours, batch = ([name for name in kind if name not in names] for kind in (COLUMNS, _BATCH))
    return batch if ours and len(batch) < len(_BATCH) else ours


def read_ratings(
    path: Path, scale: ScaleName | None, criteria: Sequence[str] = CRITERIA
) -> tuple[list[Rating], ScaleName, list[str]]:
    """Return a file's ratings, their scale, and notes. A scale that is not given is guessed."""
    rows = read_rows(path, _missing)
    notes: list[str] = []
    if not set(COLUMNS) <= rows[0].values.keys():
        rows = from_mturk(rows, criteria, path, notes)
    rows = _with_one_spelling(rows, notes)
    scores = _read_scores(rows, SCALES[scale or "magnitude"].range, path)
    if scale is None:
        scale = guess_scale(scores)
        notes.append(f"The scale is taken to be {scale}; --scale says otherwise.")
    allowed = SCALES[scale].range
    ratings: list[Rating] = []
    lines: dict[tuple[str, ...], int] = {}
    for row, score in zip(rows, scores, strict=True):
        if not allowed.holds(score):
            cause = f"the score {row['score']} is off the {scale} scale, {allowed.description}"
            raise InputError(cause, path, row.line)
        if empty := [name for name in COLUMNS if not row[name]]:
            raise InputError(f"has no {empty[0]}", path, row.line)
        criterion = unicodedata.normalize("NFC", row["criterion"].lower())
        key = (row["participant"], row["item"], row["system"], criterion)
        if key in lines:
            cause = f"repeats line {lines[key]}: one rater's {key[3]} of {key[1]} by {key[2]}"
            raise InputError(cause, path, row.line)
        lines[key] = row.line
        ratings.append(Rating(key[0], row["list"], *key[1:], score, row["subset"], row["digest"]))
    return ratings, scale, notes


def _read_scores(rows: list[Row], allowed: Range, path: Path) -> list[float]:
    """Read each row's score, with a decimal point or a decimal comma.

    1.250 and 1,250 are refused if they could mean thousands: if the scale reaches that far, and
    no other score shows that their mark stands before decimals.
    """
    texts = [row["score"].replace("\u2212", "-") for row in rows]
    doubtful = {text for text in texts if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text)}
    decimal_marks = set("".join(set(texts) - doubtful)) & set(".,")
    for row, text in zip(rows, texts, strict=True):
        if not re.fullmatch(r"[-+]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?", text):
            raise InputError(f"the score {text!r} is not a number", path, row.line)
        if text in doubtful and allowed.high >= 1000 and decimal_marks != {text[-4]}:
            cause = (
                f"the score {text} could be a decimal or thousands; write {text}0 for the one, "
                f"or {text[:-4]}{text[-3:]} for the other"
            )
            raise InputError(cause, path, row.line)
    return [float(text.replace(",", ".")) for text in texts]


def _with_one_spelling(rows: list[Row], notes: list[str]) -> list[Row]:
    """Give the names that `_folded` makes equal their commonest spelling."""
    rows = [Row(row.line, row.values | {"item": without_decimals(row["item"])}) for row in rows]
    for column in ("participant", "item", "system", "criterion", "list", "subset"):
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for name, count in Counter(row[column] for row in rows).items():
            spellings[_folded(name)][name] = count
        chosen: dict[str, str] = {}
        for names in spellings.values():
            commonest = max(names, key=lambda name: (names[name], name))
            chosen |= dict.fromkeys(names, commonest)
            if len(names) > 1 and column == "participant":  # a table must name no rater
                lines = (next(row.line for row in rows if row[column] == name) for name in names)
                listed = " and ".join(map(str, lines))
                notes.append(f"The participants of lines {listed} are taken to be one.")
            elif len(names) > 1:
                listed = " and ".join(map(repr, names))
                notes.append(f"{listed} are taken to be one {column}, {commonest}.")
        for row in rows:
            row.values[column] = chosen[row[column]]
    return rows


def _folded(name: str) -> str:
    """Remove differences of letter case, spacing and Unicode form, and a final full stop."""
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split()).removesuffix(".")
