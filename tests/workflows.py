"""Running the real workflow in a scratch folder."""

import csv
import os
import re
import subprocess
import sys

import yaml

from regbench.corpora.catalogue import CORPORA

ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "REGBENCH_MIRROR"}
ENVIRONMENT |= {"REGBENCH_UPSTREAM": "file:///no-upstream", "no_proxy": "127.0.0.1"}


def run(folder, *arguments, module=("regbench", "run"), succeeds=True, **environment):
    command = [sys.executable, "-m", *module, *map(str, arguments)]
    done = subprocess.run(
        command,
        cwd=folder,
        env=ENVIRONMENT | environment,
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
