"""A row of `llm` and a trial, through the workflow and a mock server."""

import pytest
from mock_llm import KEY, MODEL, MockServer, completion, question
from tiny_project import TABLE, set_up
from workflows import rows, run

TRIAL = "results/tables/mine-trial.csv"


@pytest.fixture
def server():
    with MockServer() as started:
        yield started


def accuracies(file):
    return {r["system"]: float(r["value"]) for r in rows(file) if r["metric"] == "accuracy"}


def test_a_row_and_a_trial_are_estimated_asked_and_shown(tmp_path, server):
    row = {"base_url": server.url, "model": MODEL, "api_key_env": "MY_KEY"}
    corpus = {"systems": ["llm", "llm-tried"], "split": {"dev": 0.1, "test": 0.4}}
    systems = {"llm": row, "llm-tried": row | {"model": "other", "limit": 3}}
    set_up(tmp_path, corpus, systems=systems)
    estimate = run(tmp_path, "estimate", "-c1")
    assert "llm on mine test: 8 requests to send, with about" in estimate
    assert "llm-tried on mine test: 3 requests to send" in estimate
    assert not server.requests

    def script(_, body):
        """One text of the row that is no trial never gets an answer."""
        asked = [question(b) for b in server.requests if b["model"] == MODEL]
        is_hopeless = len(asked) > 1 and question(body).startswith(asked[1])
        return body["model"] == MODEL and is_hopeless and completion("No.")

    server.script = script
    output = run(tmp_path, TABLE, TRIAL, "-c1", MY_KEY=KEY)
    assert "llm: 8 requests to send" in output
    assert len(server.requests) == 8 + 2 + 3  # with the retries and the trial
    hopeless = [question(body) for body in server.requests if body["model"] == MODEL][1]

    assert accuracies(tmp_path / TABLE) == {"llm": 100 * 15 / 16}
    page = (tmp_path / TABLE).with_suffix(".md").read_text()
    assert "1 had no usable answer after 3 attempts (1 not JSON)" in page
    assert "llm-tried" not in page
    is_in_trial = hopeless in [question(b) for b in server.requests if b["model"] == "other"]
    assert accuracies(tmp_path / TRIAL) == {
        "llm": 83.3333 if is_in_trial else 100,
        "llm-tried": 100,
    }
    assert "3 of 8 texts (6 references)" in (tmp_path / TRIAL).with_suffix(".md").read_text()
    assert (tmp_path / TRIAL).with_suffix(".md").read_text().count("has a pretrained model") == 2

    assert server.headers[-1]["Authorization"] == f"Bearer {KEY}"
    written = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert not any(KEY.encode() in content for content in [output.encode(), *written])
