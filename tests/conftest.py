import os
import shutil
import socket
from pathlib import Path

import pytest
from helpers import read_splits
from hypothesis import settings
from workflows import run

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).resolve().parents[2] / "shared"


def _shared(name):
    if not (SHARED / name).is_dir():
        reason = f"needs the real data in ../shared/{name}"
        (pytest.fail if os.environ.get("REGBENCH_REQUIRE_DATA") else pytest.skip)(reason)
    return SHARED / name


@pytest.fixture(scope="session")
def data():
    return _shared("data")


@pytest.fixture(scope="session")
def grec_msr(data):
    """The real splits, which take seconds to read. Its users are in the xdist group "grec"."""
    return read_splits("grec", data / "grec-msr.tar.xz")


@pytest.fixture(scope="session")
def webnlg(data):
    """Likewise, in the xdist group "webnlg"."""
    return read_splits("webnlg", data / "webnlg.tar.xz")


@pytest.fixture(scope="session")
def checks():
    return _shared("checks")


@pytest.fixture(scope="session")
def released():
    return _shared("released")


@pytest.fixture(autouse=True)
def no_outside_network(monkeypatch):
    """No test reaches the real upstream, or takes the developer's mirror."""
    monkeypatch.setenv("REGBENCH_UPSTREAM", "file:///no-upstream")
    monkeypatch.delenv("REGBENCH_MIRROR", raising=False)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A folder in which the whole sample preset has run, reached as with no network."""
    folder = tmp_path_factory.mktemp("a folder with spaces")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        output = run(folder, REGBENCH_UPSTREAM=f"http://127.0.0.1:{unanswered.getsockname()[1]}")
    assert "The network cannot be reached" in output
    assert "REGBENCH_MIRROR" in output
    (folder / "output.txt").write_text(output)
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    # The shell loads a page in a third of the time that the whole browser takes.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
