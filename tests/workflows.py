"""Running the real workflow in a scratch folder."""

import atexit
import csv
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from unittest import mock

import yaml

from regbench.corpora.catalogue import CORPORA
from regbench.pipeline import fork_server

_DROPPED = ("REGBENCH_MIRROR", "PYTHONDONTWRITEBYTECODE")  # or each job would compile regbench
ENVIRONMENT = {key: value for key, value in os.environ.items() if key not in _DROPPED}
ENVIRONMENT |= {"REGBENCH_UPSTREAM": "file:///no-upstream", "no_proxy": "127.0.0.1"}
WARM = Path(__file__).with_name("warm")
_FOR_THE_WORKFLOW = """
    snakemake_plugins snakemake.workflow snakemake.utils snakemake.executors.local jsonschema psutil
    matplotlib.figure sklearn.ensemble torch._dynamo spacy
"""


@cache
def _warm_server():
    atexit.register((stack := ExitStack()).close)
    libraries = [*fork_server.LIBRARIES, *_FOR_THE_WORKFLOW.split()]
    path = os.pathsep.join(filter(None, [str(WARM), ENVIRONMENT.get("PYTHONPATH")]))
    with mock.patch.dict(os.environ, ENVIRONMENT | {"PYTHONPATH": path}, clear=True):
        return stack.enter_context(fork_server.started(libraries))


def warm(environment):
    """With these variables, the workflow and its jobs start with the slow libraries imported."""
    path = filter(None, [str(WARM), *(e.get("PYTHONPATH") for e in (environment, ENVIRONMENT))])
    return environment | {"PYTHONPATH": os.pathsep.join(path), fork_server.ADDRESS: _warm_server()}


def run(folder, *arguments, module=("regbench", "run"), succeeds=True, cold=False, **environment):
    command = [sys.executable, "-m", *module, *map(str, arguments)]
    done = subprocess.run(
        command,
        cwd=folder,
        env=ENVIRONMENT | (environment if cold else warm(environment)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (done.returncode == 0) == succeeds, done.stdout[-4000:]
    assert "Traceback" not in done.stdout, done.stdout[-4000:]
    return done.stdout


def configure(folder, corpora, **settings):
    """A config.yaml with these corpora only."""
    others = {name: {"enabled": False} for name in CORPORA if name not in corpora}
    (folder / "config.yaml").write_text(yaml.safe_dump({"corpora": others | corpora, **settings}))


def rows(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def logs(folder):
    """When each job last ran, by the name of its log."""
    return {
        re.sub(r".*/logs/|\.log$", "", str(path)): path.stat().st_mtime_ns
        for path in (folder / "results").rglob("*.log")
        if "outdated" not in path.parts
    }


def snapshot(folder):
    """When each file and folder last changed."""
    return {path: path.stat().st_ctime_ns for path in folder.rglob("*")}
