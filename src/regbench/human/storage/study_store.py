"""A study's raters and their answers. An answer is on disk before it is acknowledged."""

import json
import re
import secrets
import sqlite3
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from regbench.errors import InputError
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Item, Rating, Study
from regbench.human.storage.database import Database, keep_setting
from regbench.human.storage.page_order import Page, pages_of
from regbench.human.storage.raters import (
    AWAY,
    COMPLETE,
    Rater,
    free_places,
    next_place,
    rater_with,
    was_erased,
)

STUDY_FILE, RATINGS_FILE, PILOT_FILE = "study.json", "ratings.sqlite", "pilot.sqlite"
COMPLETION_CODE = "completion code"


class Settings(NamedTuple):
    completion_code: str
    code_is_made_up: bool  # then Prolific does not know it
    minutes: float  # how long a rater may be away


class OutOfTurn(Exception):
    """An answer came for a page that is not the one waiting for it."""


class StudyStore:
    """A study's folder, opened with the real raters' database or with the pilot's."""

    def __init__(self, folder: Path, file: str = RATINGS_FILE) -> None:
        self.folder, self.path = folder, folder / file
        if not (folder / STUDY_FILE).exists():
            raise InputError(f"is not a study, since it has no {STUDY_FILE}", folder)
        self.study = Study.load(folder / STUDY_FILE)
        self.scale = SCALES[self.study.design.scale]
        self.transaction = Database(self.path).transaction
        self.is_pilot = file == PILOT_FILE
        self._other_file = RATINGS_FILE if self.is_pilot else PILOT_FILE

    def other(self) -> "StudyStore":
        """Open the pilot of a study, or the study of a pilot."""
        return StudyStore(self.folder, self._other_file)

    def keep_settings(self, code: str | None, minutes: float | None) -> Settings:
        """Store the given settings, and return them all, so that a restart changes nothing."""
        with self.transaction(writing=True) as sql:
            given = keep_setting(sql, "given code", code, "")
            code = keep_setting(sql, COMPLETION_CODE, code, secrets.token_hex(4).upper())
            # Earlier releases did not note that a code was given, so its form has to tell.
            is_made_up = code != given and bool(re.fullmatch("[0-9A-F]{8}", code))
            away = keep_setting(sql, "minutes", None if minutes is None else str(minutes), "60")
            return Settings(code, is_made_up, float(away))

    def raters(self) -> list[Rater]:
        with self.transaction() as sql:
            return [Rater(*row) for row in sql.execute("SELECT * FROM raters ORDER BY started")]

    def by_token(self, token: str) -> Rater | None:
        with self.transaction() as sql:
            return rater_with(sql, "token", token)

    def by_participant(self, participant: str) -> Rater | None:
        with self.transaction() as sql:
            return rater_with(sql, "participant", participant)

    def was_erased(self, name: str) -> bool:
        """Say whether this id or token was erased, from the study or from its pilot."""
        for transaction in (self.transaction, Database(self.folder / self._other_file).transaction):
            with transaction() as sql:
                if was_erased(sql, name):
                    return True
        return False

    def free_places(self) -> list[int]:
        with self.transaction() as sql:
            return free_places(sql, self.study)

    def has_room(self, minutes: float) -> bool:
        with self.transaction() as sql:
            return next_place(sql, self.study, minutes) is not None

    def pages(self, rater: Rater) -> list[Page]:
        return pages_of(self.study, rater)

    def reached_the_end(self, rater: Rater) -> bool:
        return rater.step > len(self.pages(rater))

    def finishers(self) -> list[Rater]:
        """List the raters who reached the end, whether they are excluded or not."""
        return [rater for rater in self.raters() if self.reached_the_end(rater)]

    def join(self, participant: str, platform: Mapping[str, str], minutes: float) -> Rater | None:
        """Give a participant a place, or the one they have. Return none if the study is full."""
        with self.transaction(writing=True) as sql:
            if known := rater_with(sql, "participant", participant):
                return known
            if (place := next_place(sql, self.study, minutes)) is None:
                return None
            number, displaced = place
            query = "UPDATE raters SET status = 'late', reason = ? WHERE pseudonym = ?"
            sql.execute(query, (AWAY, displaced))
            now = time.time()
            rater = Rater(
                pseudonym=f"r{secrets.token_hex(5)}",
                participant=participant,
                token=secrets.token_urlsafe(18),
                list=number,
                status="working",
                step=0,
                started=now,
                active=now,
                platform=json.dumps(platform),
                demographics="{}",
                reason="",
            )
            sql.execute("INSERT INTO raters VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rater)
            return rater

    def keep_platform(self, rater: Rater, platform: Mapping[str, str]) -> None:
        """Store the ids of the link by which a rater has come back, and keep any that it lacks."""
        known = json.loads(rater.platform)
        if (now := known | {name: value for name, value in platform.items() if value}) != known:
            with self.transaction(writing=True) as sql:
                query = "UPDATE raters SET platform = ? WHERE token = ?"
                sql.execute(query, (json.dumps(now), rater.token))

    def renew(self, rater: Rater, minutes: float) -> Rater:
        """Note that the rater is here. One who lost the place gets it back if it is free again."""
        # A write for every request would double the waits for the disk.
        is_due = time.time() - rater.active > 60 * minutes / 100
        if not (rater.status == "late" or (rater.status == "working" and is_due)):
            return rater
        with self.transaction(writing=True) as sql:
            sql.execute(
                "UPDATE raters SET status = 'working', reason = '', active = ? "
                "WHERE token = ? AND (status = 'working' OR (status = 'late' AND ?))",
                (time.time(), rater.token, free_places(sql, self.study)[rater.list] > 0),
            )
            return rater_with(sql, "token", rater.token) or rater

    def begin(self, rater: Rater, demographics: Mapping[str, str]) -> None:
        """Store a rater's optional details, and move them past the instructions."""
        with self.transaction(writing=True) as sql:
            sql.execute(
                "UPDATE raters SET step = 1, demographics = ?, active = ? "
                "WHERE token = ? AND step = 0",
                (json.dumps(demographics), time.time(), rater.token),
            )

    def answer(self, rater: Rater, step: int, scores: Mapping[str, float], comment: str) -> None:
        """Store the answer to page `step`, from 1. The same one again is no fault."""
        with self.transaction(writing=True) as sql:
            query = "SELECT scores FROM answers WHERE pseudonym = ? AND step = ?"
            earlier = sql.execute(query, (rater.pseudonym, step)).fetchone()
            if earlier is None:
                check_turn(sql, rater, step)
                self.add_answer(sql, rater, step, scores, comment)
            elif earlier[0] != json.dumps(scores):
                raise OutOfTurn("You have already rated that text, and your first answer stands.")

    def add_answer(
        self,
        sql: sqlite3.Connection,
        rater: Rater,
        step: int,
        scores: Mapping[str, float],
        comment: str = "",
    ) -> None:
        """Store a page's scores and move the rater on, within the caller's transaction."""
        pages, now = self.pages(rater), time.time()
        page = pages[step - 1]
        shown = (page.number, page.item.digest, page.original_on_left)
        sql.execute(
            "INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (rater.pseudonym, step, *shown, json.dumps(scores), comment, now),
        )
        sql.execute(
            "UPDATE raters SET step = ?, status = ?, active = ? WHERE token = ?",
            (step + 1, "finished" if step == len(pages) else "working", now, rater.token),
        )

    def rated_item(self, number: int, digest: str) -> Item:
        """Return an item, and fail if its text is no longer the one that was rated."""
        if number >= len(self.study.items) or self.study.items[number].digest != digest:
            cause = "has changed since it was rated; put back the file that the raters saw"
            raise InputError(cause, self.folder / STUDY_FILE)
        return self.study.items[number]

    def ratings(self, statuses: tuple[str, ...] = COMPLETE) -> list[Rating]:
        """List the ratings of the raters who have these statuses, without practice and checks."""
        query = (
            "SELECT pseudonym, list, status, item, digest, original_on_left, scores, comment "
            "FROM answers JOIN raters USING (pseudonym) WHERE item >= 0 ORDER BY pseudonym, item"
        )
        with self.transaction() as sql:
            rows = [row for row in sql.execute(query) if row[2] in statuses]
        ratings = []
        for pseudonym, list_number, _, number, digest, original_on_left, scores, comment in rows:
            item = self.rated_item(number, digest)
            ratings += [
                Rating(
                    participant=pseudonym,
                    list=str(list_number + 1),
                    item=item.text,
                    system=item.system,
                    criterion=name,
                    score=(score if original_on_left else -score) + 0,  # adding 0 turns -0 into 0
                    subset=self.study.texts[item.text].subset,
                    digest=digest,
                    comment=comment,
                )
                for name, score in json.loads(scores).items()
            ]
        return ratings


def check_turn(sql: sqlite3.Connection, rater: Rater, step: int) -> None:
    """Fail unless the rater holds a place, and this step is the one waiting for them."""
    now = rater_with(sql, "token", rater.token)
    if now is None or now.status != "working" or step != now.step or step < 1:
        raise OutOfTurn("That is not the text that is waiting for your answer.")
