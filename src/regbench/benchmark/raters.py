"""Scripted raters fill the WebNLG design on loopback while the server is killed and restarted.

Everything happens in a temporary folder, so no scripted answer can reach a table.
"""

import http.client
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
from urllib.parse import urlencode

from regbench.benchmark.generated import generated_study
from regbench.human.store import Store
from regbench.human.study import Design

_KILLS, _MOST_SECONDS = 5, 300


class _Crowd:
    def __init__(self, port: int, design: Design) -> None:
        self.port, self.design = port, design
        self.deadline = time.monotonic() + _MOST_SECONDS
        self.acknowledged: dict[tuple[str, int], list[int]] = {}
        self.seconds: list[float] = []
        self.retries = 0

    def request(self, path: str, form: dict[str, object] | None = None) -> tuple[int, str, str]:
        """As a rater would, it sends the same again until the server answers."""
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
        _, page, _ = self.request("/", {"PROLIFIC_PID": participant, "consent": "yes"})
        self.request(page, {"step": 0})
        while step := re.search(r'name="step" value="(\d+)"', self.request(page)[2]):
            scores = {f"score-{name}": draw.randint(1, 7) for name in self.design.criteria}
            status, _, _ = self.request(page, {"step": step[1], **scores})
            if status != 303:
                raise RuntimeError(f"an answer was refused with status {status}")
            self.acknowledged[participant, int(step[1])] = list(scores.values())


def measure_raters(design: Design) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as scratch, socket.socket() as probe:
        folder = Path(scratch, "study")
        study = generated_study(design, folder)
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
            **_audit(Store(folder), crowd),
        }


def _audit(store: Store, crowd: _Crowd) -> dict[str, object]:
    raters = {rater.participant: rater for rater in store.raters()}
    pages = {name: store.pages(rater) for name, rater in raters.items()}
    expected = Counter(
        (raters[name].pseudonym, pages[name][step - 1].item.digest, criterion, score)
        for (name, step), scores in crowd.acknowledged.items()
        for criterion, score in zip(crowd.design.criteria, scores, strict=True)
    )
    stored = Counter((r.participant, r.digest, r.criterion, int(r.score)) for r in store.ratings())
    finished = Counter(rater.list for rater in raters.values() if rater.status == "finished")
    return {
        "judgements": expected.total(),
        "lost": (expected - stored).total(),
        "surplus": (stored - expected).total(),
        "lists_not_full": sum(
            finished[n] != crowd.design.raters for n in range(crowd.design.lists)
        ),
    }
