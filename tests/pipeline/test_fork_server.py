"""A job that is handed to the fork server behaves as one that starts by itself."""

import os
import subprocess
import sys

import pytest
from helpers import ROOT

from regbench.pipeline import fork_server

# A stand-in for the package, whose one job evaluates its argument.
ENTRY = "import os, sys, time\ndef main(code):\n    return eval(code)\n"


@pytest.fixture(scope="module")
def address():
    with fork_server.started(["colorsys", "no_such_library"]) as started:
        yield started


@pytest.fixture
def job(tmp_path):
    (tmp_path / "package/jobs").mkdir(parents=True)
    (tmp_path / "package/__init__.py").touch()
    (tmp_path / "package/jobs/entry.py").write_text(ENTRY)

    def start(address, code):
        return subprocess.Popen(
            [sys.executable, ROOT / "scripts/job.py", tmp_path / "package", code],
            cwd=tmp_path,
            env=os.environ | {fork_server.ADDRESS: address, "WORD": "mine"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return start


@pytest.mark.parametrize("is_served", [True, False])
def test_a_job_has_its_own_folder_variables_output_and_status(address, job, tmp_path, is_served):
    code = "print('colorsys' in sys.modules, os.getcwd(), os.environ['WORD']) or 3"
    process = job(address if is_served else f"{address}-gone", code)
    assert process.communicate()[0] == f"{is_served} {tmp_path} mine\n"
    assert process.returncode == 3


@pytest.mark.parametrize(
    ("code", "status", "said"), [("1 / 0", 1, "ZeroDivision"), ("os.kill(os.getpid(), 9)", 137, "")]
)
def test_a_job_that_fails_or_is_killed_is_no_success(address, job, code, status, said):
    process = job(address, code)
    assert said in process.communicate()[0]
    assert process.returncode == status


def test_killing_the_job_that_snakemake_sees_ends_its_fork(address, job):
    process = job(address, "print('begun', flush=True) or time.sleep(100) or print('ended')")
    assert process.stdout.readline() == "begun\n"
    process.kill()
    assert process.communicate()[0] == ""  # the fork has the pipe too, and has closed it


def test_the_server_leaves_nothing_behind_and_admits_only_its_user():
    with fork_server.started([]) as address:
        assert os.stat(os.path.dirname(address)).st_mode & 0o077 == 0
    assert not os.path.exists(os.path.dirname(address))
