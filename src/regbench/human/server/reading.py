"""Self-paced reading: a text's sentences and questions, handed out one screen at a time.

A screen is on disk before it is sent, with the visit that asked for it; each load of the page is
a new visit. The same visit asking again has lost our reply, and gets the same screen. Another visit
means a reload or a second tab, so the open screen's time is void. An open sentence is then passed
over, while an open question is asked again.
"""

import sqlite3
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from regbench.errors import InputError
from regbench.human.design.questions import Question, Questions
from regbench.human.storage.page_order import Page, rater_hash
from regbench.human.storage.raters import Rater
from regbench.human.storage.screens import ScreenRow
from regbench.human.storage.study_store import OutOfTurn, StudyStore, check_turn
from regbench.language.display import plain


class Screen(NamedTuple):
    """What a reader is sent. It does not say which answer is right."""

    part: int  # the sentences of a text, and then its questions, counted from 0
    text: str
    choices: list[str]  # none for a sentence


class Report(NamedTuple):
    """What the browser measured on one screen."""

    part: int
    milliseconds: float
    was_hidden: bool = False
    choice: int | None = None  # in the order shown


def _contents(page: Page, questions: Questions) -> list[str | Question]:
    """List a page's sentences, and then its questions."""
    if page.check:
        return [Question(page.check.instruction, page.check.choices)]
    return [*(plain([sentence]) for sentence in page.item.paragraphs), *questions[page.item.text]]


def _screen(rater: Rater, step: int, part: int, content: str | Question) -> Screen:
    """Make a screen, with the answers in an order that is fixed for this reader."""
    if isinstance(content, str):
        return Screen(part, content, [])
    order = sorted(content.answers, key=lambda answer: rater_hash(rater, f"{step} {part} {answer}"))
    return Screen(part, content.wording, order)


def _save(sql: sqlite3.Connection, row: ScreenRow) -> ScreenRow:
    sql.execute(f"REPLACE INTO screens VALUES ({', '.join('?' * len(row))})", row)
    return row


def _completed(
    row: ScreenRow, report: Report, screen: Screen, content: str | Question
) -> ScreenRow:
    """Return the row with the reported time, and with the answer if it is a question's."""
    void = row.void or ("hidden" if report.was_hidden else "")
    row = row._replace(done=True, void=void, milliseconds=None if void else report.milliseconds)
    if isinstance(content, str):
        return row
    if report.choice is None or not 0 <= report.choice < len(screen.choices):
        raise InputError("Please choose one of the answers.")
    answer = screen.choices[report.choice]
    return row._replace(answer=answer, is_right=answer == content.answers[0])


def advance(
    store: StudyStore,
    questions: Questions,
    rater: Rater,
    step: int,
    visit: str,
    report: Report | None,
) -> Screen | None:
    """Store the report, and return the screen to show, or none when the text is done."""
    if 0 < step < rater.step:
        return None  # the last report again
    with store.transaction(writing=True) as sql:
        check_turn(sql, rater, step)
        page = store.pages(rater)[step - 1]
        contents = _contents(page, questions)
        screens = [_screen(rater, step, part, content) for part, content in enumerate(contents)]
        query = "SELECT * FROM screens WHERE pseudonym = ? AND step = ? ORDER BY part"
        rows = [ScreenRow(*row) for row in sql.execute(query, (rater.pseudonym, step))]
        if report:
            part = report.part
            if not 0 <= part < len(rows) or rows[part].visit != visit:
                raise OutOfTurn("This text has gone on in another tab.")
            if not rows[part].done:
                rows[part] = _save(
                    sql, _completed(rows[part], report, screens[part], contents[part])
                )
        if rows and not rows[-1].done:
            last = rows[-1]
            if last.visit != visit:
                last = last._replace(visit=visit, void="reload", done=not last.question)
                rows[-1] = _save(sql, last)
            if not last.done:
                return screens[last.part]
        if len(rows) == len(screens):
            store.add_answer(sql, rater, step, _accuracy(rows) if page.check else _measures(rows))
            return None
        screen, content = screens[len(rows)], contents[len(rows)]
        digest = content.digest if isinstance(content, Question) else ""
        characters = len(screen.text) + sum(map(len, screen.choices))
        _save(
            sql,
            ScreenRow(rater.pseudonym, step, screen.part, page.number, digest, characters, visit),
        )
        return screen


def _accuracy(answers: Sequence[ScreenRow]) -> dict[str, float]:
    return {"answer_accuracy": fmean(100 if row.is_right else 0 for row in answers)}


def _measures(rows: Sequence[ScreenRow]) -> dict[str, float]:
    """Compute the measures of one reading, without the void times and their characters."""
    sentences, answers = [r for r in rows if not r.question], [r for r in rows if r.question]
    measures = {}
    for name, of_kind in (("sentence_time", sentences), ("answer_time", answers)):
        if timed := [(r.milliseconds, r.characters) for r in of_kind if r.milliseconds is not None]:
            total, characters = map(sum, zip(*timed, strict=True))
            measures[name] = total / len(timed)
            measures[f"{name}_per_character"] = total / max(characters, 1)
    measures |= _accuracy(answers)
    for number, row in enumerate(answers, 1):
        measures[f"q{number}_accuracy"] = 100.0 if row.is_right else 0.0
    return {name: round(value, 4) for name, value in measures.items()}
