"""The questions of a live reading study, which are kept as readers were asked them."""

import json

from regbench.errors import InputError
from regbench.human.design.questions import QUESTIONS_FILE, Question, Questions, read_questions
from regbench.human.storage.study_store import StudyStore

Place = tuple[str, int]  # a text's id, and a question's number from 1


def served_questions(store: StudyStore) -> dict[Place, Question]:
    """Return the questions with which the server last started."""
    with store.transaction() as sql:
        rows = sql.execute("SELECT * FROM questions ORDER BY rowid").fetchall()
    return {
        (text, n): Question(asked, tuple(json.loads(answers))) for text, n, asked, answers in rows
    }


def _asked_digests(store: StudyStore) -> dict[Place, str]:
    query = "SELECT DISTINCT item, part, question FROM screens WHERE item >= 0 AND question > ''"
    with store.transaction() as sql:
        rows = sql.execute(query).fetchall()
    items = store.study.items
    return {(items[n].text, part + 1 - len(items[n].paragraphs)): asked for n, part, asked in rows}


def _describe_change(place: Place, digest: str, served: Question | None) -> str:
    change = f"question {place[1]} of text {place[0]} has changed since a reader was asked it."
    if served is None or served.digest != digest:
        return f"{change} The regbench that asked it kept no wording, so take it from a backup."
    right, *wrong = served.answers
    return f"{change} It was:\n    question: {served.wording}\n    right: {right}" + "".join(
        f"\n    wrong_{number}: {answer}" for number, answer in enumerate(wrong, 1)
    )


def questions_to_serve(store: StudyStore) -> Questions:
    """Read the study's questions, and keep them with its ratings.

    A question that a real reader has been asked may not change, since the answers to different
    questions could not be pooled.
    """
    served, asked = served_questions(store), {} if store.is_pilot else _asked_digests(store)
    path = store.folder / QUESTIONS_FILE
    command = f"regbench study export {store.folder} --questions"
    hint = f"\nThis prints the questions as they were served: {command}" if served and asked else ""
    try:
        questions = read_questions(store.folder, store.study)
    except InputError as error:
        raise InputError(error.cause + hint, error.path, error.line) from None
    now = {(text, n): q for text in questions for n, q in enumerate(questions[text], 1)}
    if changes := [
        f"\n  {_describe_change(place, digest, served.get(place))}"
        for place, digest in sorted(asked.items())
        if now[place].digest != digest
    ]:
        raise InputError(f"put back what readers were asked:{''.join(changes)}{hint}", path)
    with store.transaction(writing=True) as sql:
        rows = [(*place, q.wording, json.dumps(q.answers)) for place, q in now.items()]
        sql.executemany("REPLACE INTO questions VALUES (?, ?, ?, ?)", rows)
    return questions
