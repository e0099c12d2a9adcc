"""Prolific's export of submissions, matched against the raters of a study.

The statuses and fields are those of Prolific's API reference (docs.prolific.com/api-reference). The
spelling of the CSV's header is taken from public projects that read such files.
"""

import re
from pathlib import Path
from typing import NamedTuple

from regbench.errors import InputError
from regbench.human.storage.database import setting
from regbench.human.storage.raters import Rater, as_stored
from regbench.human.storage.study_store import COMPLETION_CODE, StudyStore
from regbench.storage.tables import read_rows

# The statuses of Prolific's API reference, by whether the participant has handed the work in.
_HANDED_IN = ("AWAITING REVIEW", "APPROVED", "PARTIALLY APPROVED")
_NOT_HANDED_IN = ("ACTIVE", "RETURNED", "TIMED OUT", "REJECTED", "SCREENED OUT")
AGREES = "agrees"
PARTICIPANT_ID = "[0-9a-f]{24}"


class Submission(NamedTuple):
    participant: str
    id: str
    status: str
    code: str | None  # none where the file has no such column


class Match(NamedTuple):
    participant: str
    submission: str
    prolific: str  # its status there
    study: str  # its status here
    verdict: str


def is_participant(rater: Rater) -> bool:
    """Say whether a rater came by Prolific's link, or typed an id of Prolific's form."""
    return rater.used_prolific_link or bool(re.fullmatch(PARTICIPANT_ID, rater.participant))


def _spaced(name: str) -> str:
    """Put spaces for the hyphens of Prolific's download and the underscores of its API."""
    return re.sub(r"[\s_-]+", " ", name).strip()


def _missing(names: list[str]) -> list[str]:
    return [name for name in ("participant id", "status") if name not in map(_spaced, names)]


def read_submissions(path: Path) -> list[Submission]:
    """Read Prolific's export, which has a row for each submission."""
    submissions = []
    for row in read_rows(path, _missing):
        cells = {_spaced(name): value for name, value in row.values.items()}
        for name in ("participant id", "status"):
            if not cells[name]:
                raise InputError(f"has no {name}", path, row.line)
        if re.fullmatch(r"\d[.,]\d+E\+\d+", cells["participant id"]):
            cause = (
                "a spreadsheet has turned this id into a number; use the file as it was downloaded"
            )
            raise InputError(cause, path, row.line)
        submissions.append(
            Submission(
                participant=as_stored(cells["participant id"]),
                id=cells.get("submission id", cells.get("session id", "")),
                status=_spaced(cells["status"]).upper(),
                code=cells.get("completion code", cells.get("entered code")),
            )
        )
    return submissions


def _verdict(submission: Submission, here: str, has_finished: bool, code: str) -> str:
    """Say whether a submission agrees with the study, where its rater has the status `here`."""
    if submission.status not in (*_HANDED_IN, *_NOT_HANDED_IN):
        return "regbench does not know this status"
    if here == "erased":
        return "erased, so the study cannot tell"
    if submission.status in _NOT_HANDED_IN:
        return f"finished, but {submission.status.lower()} on Prolific" if has_finished else AGREES
    if not has_finished:
        return "submitted without finishing" if here else "submitted without joining"
    if submission.code is not None and submission.code.casefold() != code.casefold():
        return "finished, but entered another code or none"
    return AGREES


def match_submissions(store: StudyStore, submissions: list[Submission]) -> list[Match]:
    """Return a row for each submission, and for each rater who finished without one."""
    raters: dict[str, Rater] = {rater.participant: rater for rater in store.raters()}
    finishers = [rater.participant for rater in store.finishers()]
    with store.transaction() as sql:
        code = setting(sql, COMPLETION_CODE) or ""
    handed_in = {s.participant for s in submissions if s.status in _HANDED_IN}
    matches = []
    for submission in submissions:
        name = submission.participant
        here = raters[name].status if name in raters else "erased" if store.was_erased(name) else ""
        # Somebody who gave up and then tried again has two rows, and the work belongs to one.
        is_superseded = name in handed_in and submission.status not in _HANDED_IN
        verdict = _verdict(submission, here, name in finishers and not is_superseded, code)
        matches.append(Match(name, submission.id, submission.status, here, verdict))
    listed = {submission.participant for submission in submissions}
    return matches + [
        Match(name, "", "", raters[name].status, "finished, but not in the export")
        for name in finishers
        if name not in listed
    ]
