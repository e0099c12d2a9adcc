"""A Mechanical Turk batch file, as rows of one judgement each."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from regbench.errors import InputError, first_few
from regbench.storage.files import parse_json
from regbench.storage.tables import Row

_CROWD_FORM = "answer.taskanswers"  # one cell of JSON with all the answers


def from_mturk(rows: list[Row], criteria: Sequence[str], path: Path, notes: list[str]) -> list[Row]:
    """Turn each assignment into a row for each score, and note what is left out.

    Answer.fluency goes with Input.item and Input.system, and Answer.fluency_2 with their _2.
    """
    names = "|".join(re.escape(unicodedata.normalize("NFC", name.lower())) for name in criteria)
    rating = re.compile(rf"answer\.({names})([-_.]?\d+)?")
    first: dict[tuple[str, ...], int] = {}
    judgements, unanswered = [], 0
    unread: dict[str, None] = {}
    accepted = [row for row in rows if row["assignmentstatus"].lower() != "rejected"]
    for row in accepted:
        inputs = (value for name, value in row.values.items() if name.startswith("input."))
        task = (row["workerid"], *inputs)
        if first.setdefault(task, row.line) != row.line:
            notes.append(
                f"Line {row.line} is left out: its worker did the same task on line {first[task]}."
            )
            continue
        for column, score in _answers(row, path).items():
            match = rating.fullmatch(column)
            if not score:
                unanswered += bool(match)
            elif match:
                judgements.append(_judgement(row, match[1], match[2] or "", score, path))
            else:
                unread[column.removeprefix("answer.")] = None
    if len(accepted) < len(rows):
        notes.append(f"{len(rows) - len(accepted)} rejected assignments are left out.")
    if unanswered:
        notes.append(f"{unanswered} ratings are empty, and are left out.")
    hint = (
        f"The answers to {first_few(unread, 10)} are not read as ratings; to read one, name it "
        "with --criterion, or among the study's criteria."
    )
    if not judgements:
        cause = f"holds no answers for any of: {', '.join(criteria)}"
        raise InputError(f"{cause}. {hint}" if unread else cause, path)
    if unread:
        notes.append(hint)
    return judgements


def _answers(row: Row, path: Path) -> dict[str, str]:
    """Collect an assignment's answers, from its columns and from a crowd form's JSON."""
    cells = {name: value for name, value in row.values.items() if name.startswith("answer.")}
    if form := cells.pop(_CROWD_FORM, ""):
        try:
            cells |= dict(_flattened("answer", parse_json(form, path)))
        except InputError as error:
            raise InputError(f"Answer.taskAnswers {error.cause}", path, row.line) from None
    answers: dict[str, str] = {}
    for name, value in cells.items():
        # A group of radio buttons has a truth value for each: fluency.6 is true, fluency.5 false.
        group, _, button = name.rpartition(".")
        if value.lower() in ("true", "false") and group != "answer":
            name, value = group, button if value.lower() == "true" else ""
        answers[name] = answers.get(name) or value
        if answers[name] != value and value.isdecimal():
            cause = f"has both {answers[name]} and {value} for {name}"
            raise InputError(cause, path, row.line)
    return answers


def _flattened(name: str, value: object) -> Iterator[tuple[str, str]]:
    """Yield the values of nested JSON under dotted names, as columns would have them."""
    waiting = [(name, value)]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, list):
            waiting += [(name, item) for item in reversed(value)]
        elif isinstance(value, dict):
            waiting += [(f"{name}.{key}", item) for key, item in reversed(value.items())]
        elif value is not None:
            yield unicodedata.normalize("NFC", name.lower()), str(value).strip()


def _judgement(row: Row, criterion: str, suffix: str, score: str, path: Path) -> Row:
    """Make the row of one score, with the inputs that have the same suffix."""
    values = {"participant": row["workerid"], "criterion": criterion, "score": score}
    for name in ("item", "system", "subset", "list"):
        values[name] = row[f"input.{name}{suffix}"] or row[f"input.{name}"]
        if name in ("item", "system") and not values[name]:
            cause = f"has answer.{criterion}{suffix} but no input.{name}{suffix}"
            raise InputError(cause, path, row.line)
    return Row(row.line, values)
