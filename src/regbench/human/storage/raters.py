"""A rater's row, the places on the lists, and the trace that an erased rater leaves."""

import hmac
import secrets
import sqlite3
import time
from typing import Literal, NamedTuple

from regbench.human.design.study import Study
from regbench.human.storage.database import keep_setting, setting

# A `late` rater lost the place by being away. A `reopened` one finished, but the rules drop them.
Status = Literal["working", "finished", "late", "excluded", "reopened"]
HOLDING_A_PLACE: tuple[Status, ...] = ("working", "finished")
COMPLETE: tuple[Status, ...] = ("finished", "reopened")  # their ratings go to the analysis
DEMOGRAPHICS = ("age", "gender", "english")
_KEY = "fingerprint key"


class Rater(NamedTuple):
    pseudonym: str
    participant: str
    token: str
    list: int
    status: Status
    step: int  # how many pages are done: the instructions, the practice items, then the items
    started: float
    active: float
    platform: str
    demographics: str
    reason: str


def as_stored(participant: str) -> str:
    """An id is the same in any letter case."""
    return participant.strip().lower()


def rater_with(sql: sqlite3.Connection, column: str, value: str) -> Rater | None:
    row = sql.execute(f"SELECT * FROM raters WHERE {column} = ?", (value,)).fetchone()
    return Rater(*row) if row else None


def free_places(sql: sqlite3.Connection, study: Study) -> list[int]:
    """For each list. It is negative where the undoing of an exclusion has overfilled one."""
    query = "SELECT list, count(*) FROM raters WHERE status IN (?, ?) GROUP BY list"
    taken = dict(sql.execute(query, HOLDING_A_PLACE).fetchall())
    return [study.design.raters - taken.get(number, 0) for number in range(len(study.lists))]


def next_place(
    sql: sqlite3.Connection, study: Study, minutes: float
) -> tuple[int, str | None] | None:
    """The emptiest list; when all are full, the list and pseudonym of one who is long away."""
    free = free_places(sql, study)
    if max(free) > 0:
        return free.index(max(free)), None
    query = (
        "SELECT list, pseudonym FROM raters WHERE status = 'working' AND active < ? ORDER BY active"
    )
    away = sql.execute(query, (time.time() - 60 * minutes,)).fetchall()
    return next((place for place in away if free[place[0]] == 0), None)


def _fingerprint(key: str, name: str) -> str:
    return hmac.new(key.encode(), name.encode(), "sha256").hexdigest()


def remember_erased(sql: sqlite3.Connection, rater: Rater) -> None:
    """Keep just enough to recognise the id and the address if they come again."""
    key = keep_setting(sql, _KEY, None, secrets.token_hex(16))
    for name in (rater.participant, rater.token):
        sql.execute("INSERT OR IGNORE INTO erased VALUES (?)", (_fingerprint(key, name),))


def was_erased(sql: sqlite3.Connection, name: str) -> bool:
    """`name` is a participant's id, as stored, or a token."""
    key, query = setting(sql, _KEY), "SELECT 1 FROM erased WHERE fingerprint = ?"
    return bool(key and sql.execute(query, (_fingerprint(key, name),)).fetchone())
