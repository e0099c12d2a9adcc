"""What a run is doing and about how long it has left, as one whole line at a time.

Each job has an expected time, which for a training is that of its stored run. As jobs finish, or
report how far they are, those of their kind that are still to come are scaled by how long they
really took.
"""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TextIO

from regbench.corpora.catalogue import known_corpus
from regbench.systems.progress import Report, last_report

_MOST_NAMED = 3
# The expected times count as if they had been confirmed by this much work, so that one quick job
# cannot swing the estimate.
_PRIOR_SECONDS = 20


@dataclass
class Job:
    title: str  # such as "training ATT+Meta on WebNLG"
    kind: str  # the jobs of one kind are faster or slower than expected together
    expected_seconds: Callable[[], float | None]  # none until the run has made what it depends on
    log: Path | None = None
    is_training: bool = True  # only then does its time say how fast the machine is
    started: float | None = None
    seconds: float | None = None  # once it has finished


class Running(NamedTuple):
    elapsed: float
    report: Report | None


def place_of(wildcards: Mapping[str, str]) -> str:
    """Return the end of a job's title, such as " on GUM fold-1 test"."""
    corpus, _, fold = wildcards.get("corpus", "").partition("/")
    parts = [known_corpus(corpus).title, fold, wildcards.get("split", "")]
    return f" on {' '.join(filter(None, parts))}" if corpus else ""


def _rounded(seconds: float) -> str:
    minutes = round(seconds / 60)
    if seconds < 55:
        return f"{max(10, round(seconds, -1)):.0f} s"
    if minutes < 90:
        return f"{minutes} min"
    return f"{seconds / 3600:.1f} h"


class Progress:
    def __init__(
        self, jobs: Mapping[int, Job], at_once: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.jobs, self._at_once, self._clock = dict(jobs), at_once, clock
        self._began = clock()
        self._stopped = threading.Event()

    def start(self, number: int) -> None:
        if job := self.jobs.get(number):
            job.started = self._clock()

    def finish(self, number: int) -> None:
        if job := self.jobs.get(number):
            if job.started is None:  # it was started as part of a group
                job.started = self._clock()
            job.seconds = self._clock() - job.started

    def fail(self, number: int) -> None:
        """Mark a job as waiting again, for a further attempt or for the next run."""
        if job := self.jobs.get(number):
            job.started = None

    def _running(self) -> dict[int, Running]:
        return {
            number: Running(self._clock() - job.started, last_report(job.log) if job.log else None)
            for number, job in self.jobs.items()
            if job.started is not None and job.seconds is None
        }

    def _forecasts(
        self, running: Mapping[int, Running], expected: Mapping[int, float]
    ) -> dict[int, float]:
        """Estimate how long each job takes in all."""
        known = {n: job.seconds for n, job in self.jobs.items() if job.seconds is not None}
        known |= {n: r.elapsed + r.report.seconds_left for n, r in running.items() if r.report}

        def slowness(numbers: Sequence[int], prior: float) -> float:
            taken = sum(known[number] for number in numbers) + prior * _PRIOR_SECONDS
            return taken / (sum(expected[number] for number in numbers) + _PRIOR_SECONDS)

        of_machine = slowness([n for n in known if self.jobs[n].is_training], 1)
        by_kind = {
            kind: slowness([n for n in known if self.jobs[n].kind == kind], of_machine)
            for kind in {job.kind for job in self.jobs.values()}
        }
        return {n: expected[n] * by_kind[job.kind] for n, job in self.jobs.items()} | known

    def seconds_left(self) -> float | None:
        expected = {n: s for n, job in self.jobs.items() if (s := job.expected_seconds())}
        if len(expected) < len(self.jobs):
            return None
        running = self._running()
        forecasts = self._forecasts(running, expected)
        left = [forecasts[n] for n, job in self.jobs.items() if job.started is None]
        for number, (elapsed, report) in running.items():
            overdue = 0 if report else elapsed / 4  # one that is late is not about to end
            left.append(max(forecasts[number] - elapsed, overdue))
        return max([sum(left) / self._at_once, *left])

    def line(self) -> str:
        activities = []
        for number, (_, report) in sorted(self._running().items(), key=lambda r: -r[1].elapsed):
            state = report and f" ({report.percent}%, {_rounded(report.seconds_left)} left)"
            activities.append(self.jobs[number].title + (state or ""))
        if len(activities) > _MOST_NAMED:
            activities[_MOST_NAMED:] = [f"{len(activities) - _MOST_NAMED} more"]
        minutes, seconds = divmod(int(self._clock() - self._began), 60)
        done = sum(1 for job in self.jobs.values() if job.seconds is not None)
        line = f"[{minutes}:{seconds:02}] {done} of {len(self.jobs)} jobs done"
        if (left := self.seconds_left()) is not None:
            line += f", about {_rounded(left)} left"
        return f"{line}: {'; '.join(activities)}" if activities else line

    def show(self, stream: TextIO) -> None:
        """Print a line now and then until `stop`: often at first, and less often to a file."""

        def keep_printing() -> None:
            pause, longest_pause = 2, 15 if stream.isatty() else 60
            while not self._stopped.wait(pause):
                stream.write(self.line() + "\n")  # in one piece, since jobs write here too
                stream.flush()
                pause = min(2 * pause, longest_pause)

        threading.Thread(target=keep_printing, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
