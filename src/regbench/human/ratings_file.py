"""Ratings as a file: our CSV, one judgement in a row, or a Mechanical Turk batch file."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from regbench.errors import InputError
from regbench.human.study import RANGES, Rating, Scale
from regbench.storage.tables import Row, read_rows

COLUMNS = ("participant", "item", "system", "criterion", "score")
CRITERIA = (
    *("fluency", "grammar", "grammaticality", "clarity", "coherence"),
    *("adequacy", "naturalness", "quality", "informativeness"),
)


def _missing(names: list[str]) -> list[str]:
    wanted = ("workerid", "assignmentstatus") if "workerid" in names else COLUMNS
    return [name for name in wanted if name not in names]


def read_ratings(
    path: Path, scale: Scale | None, criteria: Sequence[str] = CRITERIA
) -> tuple[list[Rating], Scale, list[str]]:
    """The ratings, their scale (guessed if none is given), and notes on what was passed over."""
    rows = read_rows(path, _missing)
    notes: list[str] = []
    if "workerid" in rows[0].values:
        rows = list(_from_mturk(rows, criteria, path, notes))
    if not rows:
        raise InputError(f"holds no answers for any of: {', '.join(criteria)}", path)
    scores = [_number(row, path) for row in rows]
    if scale is None:
        scale = "magnitude" if median(scores) > 10 else "likert"
        notes.append(f"The scale is taken to be {scale}; --scale says otherwise.")
    ratings: list[Rating] = []
    lines: dict[tuple[str, ...], int] = {}
    for row, score in zip(rows, scores, strict=True):
        if not RANGES[scale].holds(score):
            cause = (
                f"the score {row['score']} is off the {scale} scale, {RANGES[scale].description}"
            )
            raise InputError(cause, path, row.line)
        if empty := [name for name in COLUMNS if not row[name]]:
            raise InputError(f"has no {empty[0]}", path, row.line)
        key = (row["participant"], row["item"], row["system"], row["criterion"].lower())
        if key in lines:
            cause = (
                f"repeats line {lines[key]}: {key[0]} rates the {key[3]} of {key[1]} by {key[2]} "
                "twice"
            )
            raise InputError(cause, path, row.line)
        lines[key] = row.line
        ratings.append(Rating(key[0], row["list"], *key[1:], score, row["subset"], row["digest"]))
    return ratings, scale, notes


def _number(row: Row, path: Path) -> float:
    text = row["score"].replace("\u2212", "-")
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        raise InputError(
            f"the score {text} could be a decimal or thousands; write it with a point, or none",
            path,
            row.line,
        )
    if not re.fullmatch(r"[-+]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?", text):
        raise InputError(f"the score {text!r} is not a number", path, row.line)
    return float(text.replace(",", "."))


def _from_mturk(
    rows: list[Row], criteria: Sequence[str], path: Path, notes: list[str]
) -> Iterator[Row]:
    """Answer.fluency goes with Input.item and Input.system; Answer.fluency_2 with their _2."""
    answer = re.compile(rf"answer\.({'|'.join(map(re.escape, criteria))})([-_.]?\d+)?")
    first: dict[tuple[str, ...], int] = {}
    rejected = [row for row in rows if row["assignmentstatus"].lower() == "rejected"]
    for row in (row for row in rows if row["assignmentstatus"].lower() != "rejected"):
        task = (
            row["workerid"],
            *(v for name, v in row.values.items() if name.startswith("input.")),
        )
        if first.setdefault(task, row.line) != row.line:
            notes.append(
                f"Line {row.line} is left out: its worker did the same task on line {first[task]}."
            )
            continue
        for column, score in row.values.items():
            if (found := answer.fullmatch(column)) and score:
                values = {"participant": row["workerid"], "criterion": found[1], "score": score}
                for name in ("item", "system", "subset", "list"):
                    values[name] = row[f"input.{name}{found[2] or ''}"] or row[f"input.{name}"]
                    if name in COLUMNS and not values[name]:
                        raise InputError(
                            f"has {column} but no input.{name}{found[2] or ''}", path, row.line
                        )
                yield Row(row.line, values)
    if rejected:
        notes.append(f"{len(rejected)} rejected assignments are left out.")
