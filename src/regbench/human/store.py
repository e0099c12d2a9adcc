"""A study's raters and their answers, in SQLite. An answer is on disk before it is acknowledged."""

import hashlib
import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from regbench.errors import InputError
from regbench.human.study import Item, Rating, Study
from regbench.storage.files import check_version

VERSION = 1
STUDY_FILE, RATINGS_FILE = "study.json", "ratings.sqlite"
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS raters (
    pseudonym TEXT PRIMARY KEY, participant TEXT NOT NULL UNIQUE, token TEXT NOT NULL UNIQUE,
    list INTEGER NOT NULL, status TEXT NOT NULL, step INTEGER NOT NULL,
    started REAL NOT NULL, active REAL NOT NULL,
    platform TEXT NOT NULL, demographics TEXT NOT NULL, reason TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS answers (
    pseudonym TEXT NOT NULL REFERENCES raters ON DELETE CASCADE, step INTEGER NOT NULL,
    item INTEGER NOT NULL, digest TEXT NOT NULL, original_on_left INTEGER NOT NULL,
    scores TEXT NOT NULL, comment TEXT NOT NULL, answered REAL NOT NULL,
    PRIMARY KEY (pseudonym, step));
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Rater(NamedTuple):
    pseudonym: str
    participant: str
    token: str
    list: int
    status: str  # working, finished, late or excluded
    step: int  # how many pages are done: the instructions, the practice items, then the items
    started: float
    active: float
    platform: str
    demographics: str
    reason: str


class Page(NamedTuple):
    item: Item
    number: int | None  # in Study.items; none for practice
    original_on_left: bool


class OutOfTurn(Exception):
    pass


class Store:
    def __init__(self, folder: Path, file: str = RATINGS_FILE) -> None:
        self.folder, self.path = folder, folder / file
        if not (folder / STUDY_FILE).exists():
            raise InputError(
                f"is not a study; begin one with: regbench study create {folder.name}", folder
            )
        self.study = Study.load(folder / STUDY_FILE)
        self._lock = threading.Lock()  # threads take turns here rather than poll the file's lock

    @contextmanager
    def _connection(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. Reading a study that has no ratings yet creates no file."""
        place = self.path if writing or self.path.exists() else ":memory:"
        try:
            with self._lock, closing(sqlite3.connect(place, 30, isolation_level=None)) as database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                check_version(version, VERSION, "ratings", self.path)
                if not version:
                    database.executescript(_SCHEMA)
                for pragma in ("synchronous = EXTRA", "foreign_keys = ON", "secure_delete = ON"):
                    database.execute(f"PRAGMA {pragma}")
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield database
                database.commit()
        except sqlite3.DatabaseError as error:
            raise InputError(f"cannot be used: {error}", self.path) from None

    def setting(self, name: str, default: str, value: str | None = None) -> str:
        """Kept with the ratings, so that a restarted server goes on as it was."""
        with self._connection(writing=True) as database:
            verb = "INSERT OR IGNORE" if value is None else "REPLACE"
            database.execute(f"{verb} INTO settings VALUES (?, ?)", (name, value or default))
            return str(
                database.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()[0]
            )

    def raters(self) -> list[Rater]:
        with self._connection() as database:
            return [
                Rater(*row) for row in database.execute("SELECT * FROM raters ORDER BY started")
            ]

    def by_token(self, token: str) -> Rater | None:
        with self._connection() as database:
            return _one(database, "token", token)

    def by_participant(self, participant: str) -> Rater | None:
        with self._connection() as database:
            return _one(database, "participant", participant)

    def _open_place(
        self, database: sqlite3.Connection, minutes: float
    ) -> tuple[int, str | None] | None:
        """The emptiest list; when all are full, the place of whoever has been away too long."""
        taken = dict.fromkeys(range(len(self.study.lists)), 0)
        query = (
            "SELECT list, count(*) FROM raters WHERE status IN ('working', 'finished') GROUP BY "
            "list"
        )
        taken.update(database.execute(query))
        emptiest = min(taken, key=taken.__getitem__)
        if taken[emptiest] < self.study.design.raters:
            return emptiest, None
        query = (
            "SELECT list, pseudonym FROM raters WHERE status = 'working' AND active < ? ORDER BY "
            "active"
        )
        abandoned: tuple[int, str] | None = database.execute(
            query, (time.time() - 60 * minutes,)
        ).fetchone()
        return abandoned

    def has_room(self, minutes: float) -> bool:
        with self._connection() as database:
            return self._open_place(database, minutes) is not None

    def join(self, participant: str, platform: Mapping[str, str], minutes: float) -> Rater | None:
        """None if the study is full. Somebody who has joined before gets the same place."""
        with self._connection(writing=True) as database:
            if known := _one(database, "participant", participant):
                return known
            if (place := self._open_place(database, minutes)) is None:
                return None
            database.execute("UPDATE raters SET status = 'late' WHERE pseudonym = ?", (place[1],))
            now, token = time.time(), secrets.token_urlsafe(18)
            pseudonym = f"r{secrets.token_hex(5)}"
            rater = Rater(
                pseudonym,
                participant,
                token,
                place[0],
                "working",
                0,
                now,
                now,
                json.dumps(platform),
                "{}",
                "",
            )
            database.execute("INSERT INTO raters VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rater)
            return rater

    def pages(self, rater: Rater) -> list[Page]:
        """Practice first. The order and the sides are each rater's own, and never change."""

        def chance(purpose: str) -> bytes:
            return hashlib.sha256(f"{rater.token} {purpose}".encode()).digest()

        order = sorted(self.study.lists[rater.list], key=lambda index: chance(f"order {index}"))
        items = [(item, None) for item in self.study.practice] + [
            (self.study.items[i], i) for i in order
        ]
        fixed = self.study.design.scale != "preference"
        return [Page(item, i, fixed or chance(f"side {item.text}")[0] < 128) for item, i in items]

    def begin(self, rater: Rater, demographics: Mapping[str, str]) -> None:
        with self._connection(writing=True) as database:
            query = (
                "UPDATE raters SET step = 1, demographics = ?, active = ? WHERE token = ? AND "
                "step = 0"
            )
            database.execute(query, (json.dumps(demographics), time.time(), rater.token))

    def answer(self, rater: Rater, step: int, scores: Mapping[str, float], comment: str) -> None:
        """Store the answer to page `step`, from 1. The same one again is no fault."""
        pages, encoded = self.pages(rater), json.dumps(scores)
        with self._connection(writing=True) as database:
            now = _one(database, "token", rater.token)
            query = "SELECT scores FROM answers WHERE pseudonym = ? AND step = ?"
            if earlier := database.execute(query, (rater.pseudonym, step)).fetchone():
                if earlier[0] != encoded:
                    raise OutOfTurn(
                        "You have already rated that text, and your first answer stands."
                    )
                return
            if now is None or now.status != "working" or step != now.step or step < 1:
                raise OutOfTurn("That is not the text that is waiting for your answer.")
            page = pages[step - 1]
            index = -1 if page.number is None else page.number
            row = (
                rater.pseudonym,
                step,
                index,
                page.item.digest,
                page.original_on_left,
                encoded,
                comment,
                time.time(),
            )
            database.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            status = "finished" if step == len(pages) else "working"
            query = "UPDATE raters SET step = ?, status = ?, active = ? WHERE token = ?"
            database.execute(query, (step + 1, status, time.time(), rater.token))

    def _change(self, name: str, query: str, *values: str) -> Rater:
        with self._connection(writing=True) as database:
            rater = _one(database, "pseudonym", name) or _one(database, "participant", name)
            if rater is None:
                raise InputError(f"has no rater {name}", self.folder)
            database.execute(query, (*values, rater.pseudonym))
            return rater

    def exclude(self, name: str, reason: str) -> Rater:
        return self._change(
            name, "UPDATE raters SET status = 'excluded', reason = ? WHERE pseudonym = ?", reason
        )

    def erase(self, name: str) -> Rater:
        return self._change(name, "DELETE FROM raters WHERE pseudonym = ?")

    def copy_to(self, path: Path) -> None:
        """A consistent copy, even while the study is live."""
        with self._connection() as database, closing(sqlite3.connect(path)) as copy:
            database.backup(copy)

    def ratings(self, statuses: tuple[str, ...] = ("finished",)) -> list[Rating]:
        query = (
            "SELECT pseudonym, list, status, item, digest, original_on_left, scores, comment "
            "FROM answers JOIN raters USING (pseudonym) WHERE item >= 0 ORDER BY pseudonym, item"
        )
        with self._connection() as database:
            rows = [row for row in database.execute(query) if row[2] in statuses]
        ratings = []
        for pseudonym, number, _, index, digest, original_on_left, scores, comment in rows:
            if index >= len(self.study.items) or (item := self.study.items[index]).digest != digest:
                cause = "has changed since it was rated; put back the file that the raters saw"
                raise InputError(cause, self.folder / STUDY_FILE)
            subset, sign = self.study.texts[item.text].subset, 1 if original_on_left else -1
            ratings += [
                Rating(
                    pseudonym,
                    str(number + 1),
                    item.text,
                    item.system,
                    name,
                    sign * score + 0,
                    subset,
                    digest,
                    comment,
                )
                for name, score in json.loads(scores).items()
            ]
        return ratings


def _one(database: sqlite3.Connection, column: str, value: str) -> Rater | None:
    row = database.execute(f"SELECT * FROM raters WHERE {column} = ?", (value,)).fetchone()
    return Rater(*row) if row else None
