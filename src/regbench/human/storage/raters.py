"""A rater's row, the places on the lists, and the trace that an erased rater leaves."""

import hmac
import json
import secrets
import sqlite3
import time
from collections.abc import Iterable
from typing import Literal, NamedTuple

from regbench.human.design.study import Study
from regbench.human.storage.database import keep_setting, setting

# A `late` rater's place has gone to another. A `reopened` one finished, but the rules drop them.
Status = Literal["working", "finished", "late", "excluded", "reopened"]
HOLDING_A_PLACE: tuple[Status, ...] = ("working", "finished")
COMPLETE: tuple[Status, ...] = ("finished", "reopened")  # their ratings go to the analysis
DEMOGRAPHICS = ("age", "gender", "english")
AWAY = "away"  # the reason of a late rater who lost the place by being away
PSEUDONYM = "r[0-9a-f]{10}"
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
    platform: str  # JSON, with the ids that Prolific's link gave
    demographics: str  # JSON
    reason: str  # for being excluded or late

    @property
    def minutes(self) -> float:
        """The time from joining to the last answer, breaks included."""
        return (self.active - self.started) / 60

    @property
    def session(self) -> str:
        return str(json.loads(self.platform).get("SESSION_ID", ""))

    @property
    def used_prolific_link(self) -> bool:
        return any(json.loads(self.platform).values())


def as_stored(participant: str) -> str:
    """Normalise an id, which is the same in any letter case."""
    return participant.strip().lower()


def rater_with(sql: sqlite3.Connection, column: str, value: str) -> Rater | None:
    row = sql.execute(f"SELECT * FROM raters WHERE {column} = ?", (value,)).fetchone()
    return Rater(*row) if row else None


def free_places(sql: sqlite3.Connection, study: Study) -> list[int]:
    """Count each list's free places, which are negative if `include` has overfilled it."""
    query = "SELECT list, count(*) FROM raters WHERE status IN (?, ?) GROUP BY list"
    taken = dict(sql.execute(query, HOLDING_A_PLACE).fetchall())
    return [study.design.raters - taken.get(number, 0) for number in range(len(study.lists))]


def next_place(
    sql: sqlite3.Connection, study: Study, minutes: float
) -> tuple[int, str | None] | None:
    """Choose the emptiest list or, if all are full, the list and pseudonym of one long away."""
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


def remember_erased(sql: sqlite3.Connection, names: Iterable[str]) -> None:
    """Keep just enough to recognise these ids and tokens if they come again."""
    key = keep_setting(sql, _KEY, None, secrets.token_hex(16))
    for name in names:
        sql.execute("INSERT OR IGNORE INTO erased VALUES (?)", (_fingerprint(key, name),))


def was_erased(sql: sqlite3.Connection, name: str) -> bool:
    """Say whether a participant's id, as stored, or a token has been erased."""
    key, query = setting(sql, _KEY), "SELECT 1 FROM erased WHERE fingerprint = ?"
    return bool(key and sql.execute(query, (_fingerprint(key, name),)).fetchone())
