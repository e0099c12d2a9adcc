"""Small generated studies, and scripted raters."""

import re
import threading
from contextlib import contextmanager
from types import SimpleNamespace

from flask import Flask
from jinja2 import MemcachedBytecodeCache
from werkzeug.serving import WSGIRequestHandler, make_server

from regbench.benchmark.generated import generated_study
from regbench.benchmark.raters import make_servable
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Design
from regbench.human.server.app import create_app
from regbench.human.storage.folder import freeze
from regbench.human.storage.study_store import StudyStore

DESIGN = {"corpus": "c", "systems": ["secret-a", "secret-b"], "texts": 4, "lists": 2, "raters": 1}
DESIGN |= {"alpha": 0.5}

# Each test has an app of its own, which would compile the same templates again.
_COMPILED = {}
_CACHE = MemcachedBytecodeCache(SimpleNamespace(get=_COMPILED.get, set=_COMPILED.__setitem__))
Flask.jinja_options = {"bytecode_cache": _CACHE}


def design(scale="likert", **changes):
    criteria = {} if SCALES[scale].measures else {"fluency": "Is it?"}
    return Design(**{**DESIGN, "scale": scale, "criteria": criteria, **changes})


_DRAWN = {}  # by design, since many tests use the same few


def new_study(folder, scale="likert", **changes):
    wanted = design(scale, **changes)
    if repr(wanted) not in _DRAWN:
        _DRAWN[repr(wanted)] = generated_study(wanted)
    study = _DRAWN[repr(wanted)]
    study.save(draft := folder.with_suffix(".json"))
    freeze(draft, folder)
    make_servable(folder, study)
    return StudyStore(folder)


def open_study(folder, scale="likert", **changes):
    store = new_study(folder, scale, **changes)
    return store, create_app(StudyStore(folder), "CODE1").test_client()


def join(client, participant):
    address = client.post("/", data={"PROLIFIC_PID": participant, "consent": "yes"}).location
    if address:
        client.post(address, data={"step": 0, "age": "30"})
    return address


def finish(client, address, score=None, **more):
    """Rates what is left. Without `score` the scores vary, so that no rule drops the rater."""
    while step := re.search(r'name="step" value="(\d+)"', client.get(address).text):
        answer = {"step": step[1], "score-fluency": score or 2 + int(step[1]) % 4}
        assert client.post(address, data={**answer, "set-fluency": "on", **more}).status_code == 303


def ask(client, address, step=1, visit="a", **report):
    return client.post(f"{address}/screen", data={"step": step, "visit": visit, **report})


def read(client, address, step, milliseconds=500, answer="right"):
    """Reads one text, and returns its screens."""
    screens, report = [], {}
    while screen := ask(client, address, step, **report).json:
        screens.append(screen)
        report = {"part": screen["part"], "milliseconds": milliseconds}
        if choices := screen["choices"]:
            report["choice"] = choices.index(answer) if answer in choices else 0
    return screens


def go_away(store, participant, minutes=90):
    with store.transaction(writing=True) as sql:
        query = "UPDATE raters SET active = active - ? WHERE participant = ?"
        assert sql.execute(query, (60 * minutes, participant)).rowcount == 1


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def served(store, code="CODE1"):
    """On loopback, from a thread, which costs less than a process."""
    app = create_app(StudyStore(store.folder, store.path.name), code)
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
    thread = threading.Thread(target=server.serve_forever, args=(0.05,))
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}/"
    finally:
        server.shutdown()
        thread.join()
