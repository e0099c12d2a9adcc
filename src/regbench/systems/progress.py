"""How far a long job is, as whole lines of its log. The workflow reads them from there."""

import logging
import re
import time
from pathlib import Path
from typing import NamedTuple

log = logging.getLogger(__name__)
SHOWN_BY_WORKFLOW = "REGBENCH_PROGRESS"  # where this is set, these lines go only to the log
_SECONDS_BETWEEN_LINES = 15
_LINE = re.compile(r"(\d+)% done, about (\d+):(\d\d) left$", re.MULTILINE)


class Report(NamedTuple):
    percent: int
    seconds_left: int


class ProcessorTime:
    """The processor time of this job, with that of the killed jobs whose work it goes on with."""

    inherited: float = 0

    @classmethod
    def seconds(cls) -> float:
        return cls.inherited + time.process_time()


class Meter:
    """Call `advance` after each step. `done` counts the steps of an earlier, resumed run."""

    def __init__(self, name: str, total: int, done: int = 0) -> None:
        self._name, self._total = name, total
        self._done = self._done_at_start = done
        self._started = self._last_line = time.monotonic()

    def advance(self, steps: int = 1) -> None:
        self._done += steps
        now = time.monotonic()
        is_last = self._done == self._total and self._last_line > self._started
        if steps and (is_last or now - self._last_line >= _SECONDS_BETWEEN_LINES):
            self._last_line = now
            pace = (now - self._started) / (self._done - self._done_at_start)
            minutes, seconds = divmod(round(pace * max(self._total - self._done, 0)), 60)
            self.say(f"{100 * self._done // self._total}% done, about {minutes}:{seconds:02} left")

    def say(self, message: str) -> None:
        log.info("%s: %s", self._name, message)


def last_report(log_file: Path) -> Report | None:
    """Return what the job's `Meter` last said, or none once it is done: other work may follow."""
    try:
        reports = _LINE.findall(log_file.read_text(errors="replace"))
    except OSError:  # the job has not opened it yet
        return None
    if not reports:
        return None
    percent, minutes, seconds = map(int, reports[-1])
    return Report(percent, 60 * minutes + seconds) if percent < 100 else None
