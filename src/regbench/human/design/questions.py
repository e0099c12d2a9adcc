"""The comprehension questions of a reading study: a table that the researcher fills in."""

import re
from pathlib import Path
from typing import NamedTuple

from regbench.errors import InputError
from regbench.human.design.study import Study, Text
from regbench.language.display import plain
from regbench.storage.files import digest
from regbench.storage.tables import Row, csv_text, read_table

QUESTIONS_FILE = "questions.csv"
PER_TEXT = 3
_ANSWERS = ("right", "wrong_1", "wrong_2", "wrong_3", "wrong_4")
COLUMNS = ("text", "number", "question", *_ANSWERS)
_SUBDOMAINS = ("city", "country", "river", "person", "mountain")  # of GREC-MSR
_FAULTS_SHOWN = 5


class Question(NamedTuple):
    wording: str
    answers: tuple[str, ...]  # the first is the right one

    @property
    def digest(self) -> str:
        return digest([self.wording, self.answers[0], sorted(self.answers[1:])])


Questions = dict[str, list[Question]]  # by the id of their text


def _subdomain_answers(text: Text, study: Study) -> list[str]:
    """List the answers to what a text was about, with the right one first.

    A corpus with too few subsets leaves some of them empty, for the researcher to write.
    """
    if text.subset in _SUBDOMAINS:
        return [f"a {name}" for name in dict.fromkeys([text.subset, *_SUBDOMAINS])]
    others = sorted({other.subset for other in study.texts.values()} - {text.subset, ""})
    return [text.subset, *others, *[""] * len(_ANSWERS)][: len(_ANSWERS)]


def draft_questions(study: Study) -> str:
    """Return a CSV with the first question of each text, and empty rows for the others."""
    rows: list[list[object]] = []
    for text in study.texts.values():
        passage = " ".join(plain(text.original).split())
        first = ["What was the text about?", *_subdomain_answers(text, study)]
        rows.append([text.id, 1, *first, text.title, passage])
        rows += [[text.id, n, *[""] * len(first), text.title, ""] for n in range(2, PER_TEXT + 1)]
    return csv_text([*COLUMNS, "title", "passage"], rows)


def _cells_are_shifted(row: Row, title: str) -> bool:
    """Say whether a comma too many or too few has shifted the title out of its column."""
    title = " ".join(title.split())
    if "title" not in row.values or row["title"] == title:
        return False
    return title in (row["wrong_4"], row["passage"])


def _fault(row: Row, text: Text) -> str:
    """Say why a row cannot be asked as a question, or return nothing if it can."""
    answers = [" ".join(row[column].casefold().split()) for column in _ANSWERS]
    if not row["question"]:
        return "is missing"
    if _cells_are_shifted(row, text.title):
        return (
            "has its cells in the wrong columns; give it five answers, and put a cell that "
            'contains a comma in quotation marks, as in "Paris, France"'
        )
    if not row["right"]:
        return "has no right answer"
    if not all(answers):
        return f"needs four wrong answers, and {_ANSWERS[answers.index('')]} is empty"
    if repeated := [answer for answer in answers if answers.count(answer) > 1]:
        return f"has the answer {repeated[0]!r} twice"
    return ""


def read_questions(folder: Path, study: Study) -> Questions:
    """Read the questions, and refuse the file unless every text has all of its own."""
    path = folder / QUESTIONS_FILE
    places = [(text, str(number)) for text in study.texts for number in range(1, PER_TEXT + 1)]
    rows: dict[tuple[str, str], Row] = {}
    for row in read_table(path, COLUMNS):
        text = row["text"] if row["text"] in study.texts else without_decimals(row["text"])
        place = (text, without_decimals(row["number"]))
        if text not in study.texts:
            raise InputError(f"the study has no text {row['text']!r}", path, row.line)
        if place not in places:
            cause = f"a question's number is from 1 to {PER_TEXT}, not {row['number']!r}"
            raise InputError(cause, path, row.line)
        if place in rows:
            cause = f"question {place[1]} of text {text} is also on line {rows[place].line}"
            raise InputError(cause, path, row.line)
        rows[place] = row
    faults = []
    for text, number in places:
        name = f"question {number} of text {text}"
        if (text, number) not in rows:
            faults.append(f"{name} has no row")
        elif fault := _fault(rows[text, number], study.texts[text]):
            faults.append(f"line {rows[text, number].line}: {name} {fault}")
    if faults:
        listed = "".join(f"\n  {fault}" for fault in faults[:_FAULTS_SHOWN])
        more = f"\n  and {len(faults) - _FAULTS_SHOWN} more" if faults[_FAULTS_SHOWN:] else ""
        cause = f"{len(faults)} of its {len(places)} questions cannot be asked yet:{listed}{more}"
        raise InputError(cause, path)
    questions: Questions = {text: [] for text in study.texts}
    for place in places:
        # An export puts an apostrophe before a cell that a spreadsheet would take for a formula.
        wording, *answers = (re.sub("^'(?=[-+=@])", "", rows[place][c]) for c in COLUMNS[2:])
        questions[place[0]].append(Question(wording, tuple(answers)))
    return questions


def without_decimals(cell: str) -> str:
    """Drop the zeros that a spreadsheet has added to a whole number, as in 9.0."""
    whole, _, decimals = cell.replace(",", ".").partition(".")
    return whole if whole.isdecimal() and decimals in ("0", "00") else cell
