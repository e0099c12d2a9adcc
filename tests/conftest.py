import os
from pathlib import Path

import pytest
from hypothesis import settings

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
def checks():
    return _shared("checks")


@pytest.fixture(autouse=True)
def no_outside_network(monkeypatch):
    """No test reaches the real upstream, or takes the developer's mirror."""
    monkeypatch.setenv("REGBENCH_UPSTREAM", "file:///no-upstream")
    monkeypatch.delenv("REGBENCH_MIRROR", raising=False)
