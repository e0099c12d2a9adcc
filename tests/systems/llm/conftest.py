"""A row of `llm` that talks to the mock server."""

import pytest
from mock_llm import MODEL, MockServer, texts_about

from regbench.systems.llm import client
from regbench.systems.llm.system import Llm


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(client, "FIRST_PAUSE", 0.0001)
    with MockServer() as started:
        yield started


@pytest.fixture
def row(server, tmp_path):
    """Makes a fitted row. All rows of a test share one cache."""

    def fitted(train=(), **settings):
        usual = {"base_url": server.url, "model": MODEL, "cache": str(tmp_path / "answers")}
        system = Llm(usual | {"examples": 2} | settings)
        system.fit(train or texts_about(5, "sang"), [])
        return system

    return fitted
