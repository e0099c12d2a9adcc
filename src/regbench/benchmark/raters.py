"""Scripted raters fill a design on loopback while the server is killed and restarted.

Everything happens in a temporary folder, so no scripted answer can reach a table.
"""

import http.client
import json
import random
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from regbench.benchmark.generated import generated_study
from regbench.human.design.consent import CONSENT_FILE
from regbench.human.design.questions import COLUMNS, PER_TEXT, QUESTIONS_FILE
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Design, Study
from regbench.human.storage.screens import read_screens
from regbench.human.storage.study_store import StudyStore
from regbench.storage.tables import csv_text

_KILLS, _MOST_SECONDS = 5, 300
Answers = list[tuple[str, float]]  # on one page: criteria and scores, or choices and times


class _Crowd:
    def __init__(self, port: int, design: Design) -> None:
        self.port, self.design = port, design
        self.deadline = time.monotonic() + _MOST_SECONDS
        self.acknowledged: dict[tuple[str, int], Answers] = {}
        self.seconds: list[float] = []
        self.retries = 0

    def request(self, path: str, form: dict[str, object] | None = None) -> tuple[int, str, str]:
        """Send a request again and again until the server answers, as a rater would."""
        while time.monotonic() < self.deadline:
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
            try:
                began = time.monotonic()
                headers = {"Content-Type": "application/x-www-form-urlencoded"}
                connection.request("POST" if form else "GET", path, urlencode(form or {}), headers)
                response = connection.getresponse()
                page = response.read().decode()
                self.seconds.append(time.monotonic() - began)
                return response.status, response.getheader("Location", ""), page
            except (OSError, http.client.HTTPException):
                self.retries += 1
                time.sleep(0.3)
            finally:
                connection.close()
        raise TimeoutError("the server did not come back")

    def rate(self, participant: str) -> None:
        draw = random.Random(participant)
        _, address, _ = self.request("/", {"PROLIFIC_PID": participant, "consent": "yes"})
        self.request(address, {"step": 0})
        while step := re.search(
            r'(?:name="step" value|data-step)="(\d+)"', self.request(address)[2]
        ):
            answer = self.read_text if SCALES[self.design.scale].self_paced else self.rate_text
            self.acknowledged[participant, int(step[1])] = answer(address, step[1], draw)

    def rate_text(self, address: str, step: str, draw: random.Random) -> Answers:
        scores = {name: draw.randint(1, 7) for name in self.design.criteria}
        form = {f"score-{name}": score for name, score in scores.items()}
        if (status := self.request(address, {"step": step, **form})[0]) != 303:
            raise RuntimeError(f"an answer was refused with status {status}")
        return list(scores.items())

    def read_text(self, address: str, step: str, draw: random.Random) -> Answers:
        """Step through a text, and return each screen's time with any answer chosen on it."""
        answers: Answers = []
        report: dict[str, object] = {}
        while True:
            form = {"step": step, "visit": "scripted", **report}
            status, _, reply = self.request(f"{address}/screen", form)
            if status != 200:
                raise RuntimeError(f"a time was refused with status {status}")
            if not (screen := json.loads(reply)):
                return answers
            milliseconds, chosen = draw.randrange(10**6), ""
            report = {"part": screen["part"], "milliseconds": milliseconds}
            if screen["choices"]:
                report["choice"], chosen = draw.choice(list(enumerate(screen["choices"])))
            answers.append((chosen, milliseconds))


def make_servable(folder: Path, study: Study) -> None:
    """Stands in for what a researcher writes: the consent text, and any questions."""
    (folder / CONSENT_FILE).write_text("Only scripts take part in this study.\n")
    if SCALES[study.design.scale].self_paced:
        rows = [
            [text, number, f"Question {number}?", "right", *(f"wrong {n}" for n in range(4))]
            for text in study.texts
            for number in range(1, PER_TEXT + 1)
        ]
        (folder / QUESTIONS_FILE).write_text(csv_text(COLUMNS, rows))


def measure_raters(design: Design) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch, socket.socket() as probe:
        folder = Path(scratch, "study")
        study = generated_study(design, folder)
        make_servable(folder, study)
        probe.bind(("127.0.0.1", 0))
        crowd = _Crowd(probe.getsockname()[1], design)
        probe.close()
        names = [f"scripted{n}" for n in range(design.lists * design.raters)]
        total, done = len(study.items) * design.raters, threading.Event()

        def keep_killing() -> None:
            for life in range(1, _KILLS + 2):
                command = ["-m", "regbench", "serve", str(folder), "--port", str(crowd.port)]
                server = subprocess.Popen([sys.executable, *command], stdout=subprocess.DEVNULL)
                until = total * life / (_KILLS + 1) if life <= _KILLS else float("inf")
                while len(crowd.acknowledged) < until and not done.wait(0.01):
                    pass
                server.kill()
                server.wait()

        killer, began = threading.Thread(target=keep_killing), time.monotonic()
        killer.start()
        try:
            with ThreadPoolExecutor(len(names)) as pool:
                list(pool.map(crowd.rate, names))
        finally:
            done.set()
            killer.join()
        return {
            "raters": len(names),
            "kills": _KILLS,
            "retries": crowd.retries,
            "seconds": round(time.monotonic() - began, 1),
            "median_response_ms": round(1000 * median(crowd.seconds)),
            **_audit(StudyStore(folder), crowd),
        }


def _audit(store: StudyStore, crowd: _Crowd) -> dict[str, object]:
    raters = {rater.participant: rater for rater in store.raters()}
    pages = {name: store.pages(rater) for name, rater in raters.items()}
    expected = Counter[tuple[str, str, str, str, float | None]](
        (raters[name].pseudonym, page.item.text, page.item.system, *answer)
        for (name, step), answers in crowd.acknowledged.items()
        if (page := pages[name][step - 1]).number >= 0
        for answer in answers
    )
    stored = Counter[tuple[str, str, str, str, float | None]](
        [(s.participant, s.item, s.system, s.answer, s.milliseconds) for s in read_screens(store)]
        if store.scale.self_paced
        else [(r.participant, r.item, r.system, r.criterion, r.score) for r in store.ratings()]
    )
    finished = Counter(rater.list for rater in raters.values() if rater.status == "finished")
    return {
        "judgements": expected.total(),
        "lost": (expected - stored).total(),
        "surplus": (stored - expected).total(),
        "lists_not_full": sum(
            finished[n] != crowd.design.raters for n in range(crowd.design.lists)
        ),
    }
