"""What a researcher can do to a study's raters. Each change is one transaction."""

import sqlite3
import time
from collections.abc import Iterable

from regbench.errors import InputError
from regbench.human.storage.raters import (
    Rater,
    Status,
    as_stored,
    free_places,
    rater_with,
)
from regbench.human.storage.study_store import StudyStore


def find_rater(store: StudyStore, name: str) -> Rater | None:
    """Find a rater by pseudonym or id, in any letter case."""
    name = as_stored(name)
    with store.transaction() as sql:
        return rater_with(sql, "pseudonym", name) or rater_with(sql, "participant", name)


def named_rater(store: StudyStore, name: str) -> Rater:
    """Find a rater by pseudonym or id, or fail with the reason why there is none."""
    if rater := find_rater(store, name):
        return rater
    if store.was_erased(as_stored(name)):
        raise InputError(f"the rater {name} has been erased", store.folder)
    raise InputError(f"has no rater {name}", store.folder)


def _set_status(sql: sqlite3.Connection, rater: Rater, status: Status, reason: str = "") -> None:
    query = "UPDATE raters SET status = ?, reason = ? WHERE pseudonym = ?"
    sql.execute(query, (status, reason, rater.pseudonym))


def exclude(store: StudyStore, rater: Rater, reason: str) -> None:
    """Leave a rater out of the analysis and free their place, but keep their answers."""
    with store.transaction(writing=True) as sql:
        _set_status(sql, rater, "excluded", reason)


def include(store: StudyStore, rater: Rater) -> Status:
    """Undo `exclude` or `reopen`. Finished work counts even if the place has been refilled."""
    with store.transaction(writing=True) as sql:
        now = rater_with(sql, "token", rater.token)
        if now is None or now.status not in ("excluded", "reopened"):
            raise InputError(f"the rater {rater.participant} is not excluded", store.folder)
        status: Status = "finished"
        if not store.reached_the_end(now):
            status = "working" if free_places(sql, store.study)[now.list] > 0 else "late"
            sql.execute("UPDATE raters SET active = ? WHERE token = ?", (time.time(), now.token))
        _set_status(sql, now, status)
        return status


def reopen(store: StudyStore, raters: Iterable[Rater]) -> None:
    """Free the places of these finished raters, who keep their completion code."""
    with store.transaction(writing=True) as sql:
        query = "UPDATE raters SET status = 'reopened' WHERE token = ? AND status = 'finished'"
        sql.executemany(query, [(rater.token,) for rater in raters])


def clear(pilot: StudyStore) -> int:
    """Delete the pilot's raters, so that their ids can start again, and count them."""
    if not pilot.path.exists():
        return 0
    with pilot.transaction(writing=True) as sql:
        return sql.execute("DELETE FROM raters").rowcount
