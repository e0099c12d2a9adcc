"""How `llm` meets a server's limits and errors."""

import logging
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest
from helpers import document, texts
from mock_llm import (
    MODEL,
    Response,
    completion,
    error,
    failure,
    fill,
    question,
    texts_about,
    tokens,
)

from regbench.storage.datasets import write_dataset
from regbench.systems.base import save_model
from regbench.systems.llm.server_errors import retry_after

# The body that llama.cpp sends.
LLAMA_CONTEXT = error(
    400,
    "request (3030 tokens) exceeds the available context size (2048 tokens), try increasing it",
    400,
    "exceed_context_size_error",
)
NO_SCHEMA = error(400, "'json_schema' is not supported with this model.", param="response_format")


def rate_limit(**headers):
    return error(429, "Rate limit reached", "rate_limit_exceeded", "requests", headers=headers)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (error(401, "Incorrect API key", "invalid_api_key"), "wants a key"),
        (
            error(403, "Region not supported"),
            "refuses the request (HTTP 403: Region not supported)",
        ),
        (error(404, "No such thing", "model_not_found"), "no model tiny-model; it has tiny-2, big"),
        (error(404, "The model `tiny-model` does not exist."), "has no model tiny-model"),
        (error(400, "Too long", "context_length_exceeded"), "is past the context length"),
        (LLAMA_CONTEXT, "is past the context length of tiny-model (HTTP 400: request (3030"),
        (error(429, "Check your plan", None, "insufficient_quota"), "has no credit left"),
        (error(400, "Unsupported value", param="temperature"), "set `temperature: null`"),
        (error(400, "Unknown: max_completion_tokens"), "set `answer_tokens_as: max_tokens`"),
        (rate_limit(**{"Retry-After": 86400}), "asks for a pause of 86,400 seconds"),
        (Response(404, "Not Found"), "`base_url` usually ends in /v1"),
        (Response(200, "<html>Sign in</html>"), "gives no chat completions"),
        (NO_SCHEMA, "set `structured: false`"),
    ],
)
def test_a_fault_that_will_not_pass_gives_its_cause_after_one_request(row, server, response, cause):
    server.script, server.models = lambda *_: response, ["big", "tiny-2"]
    assert cause in failure(row(structured=True), texts_about(20))
    assert len(server.requests) == 1


def test_the_longest_prompt_goes_first_so_that_it_fails_first(row, server):
    server.script = lambda _, body: "far" in question(body) and LLAMA_CONTEXT
    long = document("[Bo:s] went far , far , far away from it all . " * 3, "the-long-one")
    assert "the prompt for the-long-one" in failure(row(), [*texts_about(9), long])
    assert len(server.requests) == 1


def test_a_server_that_is_down_is_not_waited_for(row, caplog):
    caplog.set_level(logging.INFO, "regbench")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}/v1"
        assert f"llm: {url} cannot be reached" in failure(row(base_url=url), texts_about(3))
    assert "waiting" not in caplog.text


def test_a_server_that_answers_to_any_name_cannot_pass_for_another_model(row, server):
    server.script = lambda *_: completion('{"1": "Ada", "2": "she"}', model=MODEL)
    assert "has no model huge; it has tiny-model" in failure(row(model="huge"), texts_about(1))
    assert texts(row(), *texts_about(1)) == ["Ada", "she"]
    assert len(server.requests) == 1
    server.models = [MODEL, "another"]  # here the name may be one of a deployment
    assert texts(row(model="huge"), *texts_about(1)) == ["Ada", "she"]


@pytest.mark.parametrize(
    "response",
    [
        rate_limit(),
        error(500, "The server had an error", kind="server_error"),
        error(503, "Loading model", 503, "unavailable_error"),
        Response(502, "<html>Bad Gateway</html>"),
        Response(408, ""),
        Response(200, {"error": {"code": 502, "message": "The provider is down"}}),
        Response(0, None),
    ],
)
def test_a_fault_that_may_pass_is_waited_out_and_is_no_retry(row, server, response):
    server.script = lambda number, _: number in (1, 2, 4) and response
    system = row()
    assert texts(system, *texts_about(2)) == ["Ada 0", "she", "Ada 1", "she"]
    assert (len(server.requests), system.usage.counts["retried"]) == (5, 0)


def test_a_reply_that_never_comes_is_asked_for_again(row, server):
    asked_again = threading.Event()
    server.script = lambda number, _: (
        asked_again.set() if number > 1 else asked_again.wait(9) and None
    )
    assert texts(row(timeout=0.1), *texts_about(1)) == ["Ada 0", "she"]
    assert len(server.requests) >= 2


def test_retry_after_holds_back_the_next_request(row, server):
    server.script = lambda number, _: number == 2 and rate_limit(**{"Retry-After": 0.1})
    texts(row(concurrency=1), *texts_about(2))
    assert server.times[2] - server.times[1] >= 0.1


def test_retry_after_is_read_in_each_of_its_forms():
    assert retry_after({"retry-after": "7"}) == 7
    assert retry_after({"retry-after": "7", "retry-after-ms": "250"}) == 0.25
    assert 50 < retry_after({"retry-after": formatdate(time.time() + 100, usegmt=True)}) <= 100
    assert retry_after({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}) == 0
    assert [retry_after({"retry-after": text}) for text in ("soon", "-1", "nan")] == [None] * 3


def test_requests_run_side_by_side_within_the_limit_even_from_two_jobs(row, server):
    together = threading.Barrier(3)

    def script(number, _):
        if 2 <= number <= 4:
            together.wait(20)

    server.script = script
    with ThreadPoolExecutor() as jobs:
        filled = list(jobs.map(lambda _: texts(row(concurrency=3), *texts_about(12)), range(2)))
    assert filled[0] == filled[1]
    assert (server.most_in_flight, len(server.requests)) == (3, 12)


def test_a_failure_keeps_the_answers_that_were_in_flight(row, server):
    together, has_failed = threading.Barrier(3), threading.Event()

    def script(number, _):
        if 2 <= number <= 4:
            together.wait(20)
        if number == 4:
            has_failed.set()
            return error(429, "Check your plan", "insufficient_quota")
        return number > 1 and has_failed.wait(20) and time.sleep(0.1)

    server.script = script
    assert "for 3 of 4 passages, are kept" in failure(row(concurrency=3), texts_about(4))
    texts(row(), *texts_about(4))
    assert len(server.requests) == 5


def test_a_server_that_keeps_failing_stops_the_row_and_is_not_scored(row, server):
    server.script = lambda number, _: number > 1 and error(500, "Out of memory")
    assert "keeps failing on left1 (HTTP 500: Out of memory)" in failure(row(), texts_about(2))
    assert len(server.requests) == 1 + 6


def test_without_structured_output_the_schema_is_dropped_once(row, server):
    server.script = lambda _, body: "response_format" in body and NO_SCHEMA
    for _ in range(2):
        system = row()
        assert texts(system, *texts_about(3))[:2] == ["Ada 0", "she"]
        assert (len(server.requests), system.usage.counts["structured"]) == (1 + 3, 0)


@pytest.mark.parametrize(
    "response",
    [
        error(400, "this chat template has no system role", 400),
        Response(400, {"object": "error", "message": "System role not supported", "code": 400}),
        error(400, "Unsupported value: 'messages[0].role' does not support 'system' with this"),
        error(500, "Conversation roles must alternate user/assistant/user/assistant/..."),
    ],
)
def test_without_a_system_role_the_instructions_open_the_first_turn(row, server, response):
    server.script = lambda _, body: body["messages"][0]["role"] == "system" and response
    for _ in range(2):
        assert texts(row(), *texts_about(2)) == ["Ada 0", "she", "Ada 1", "she"]
        assert len(server.requests) == 1 + 2
    (system, first, *rest), merged = (body["messages"] for body in server.requests[:2])
    assert merged == [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest]


@pytest.mark.parametrize(
    "sign", [{"system_fingerprint": "fp_ollama"}, {"usage": {"completion_tokens": 5000}}]
)
def test_a_server_that_ignores_the_limit_gets_it_under_its_older_name(row, server, sign):
    server.script = lambda _, body: Response(200, fill(body).body | sign)
    for _ in range(2):
        texts(row(answer_tokens=99, check_usage=False), *texts_about(2))
    limits = [(b.get("max_completion_tokens"), b.get("max_tokens")) for b in server.requests]
    assert limits == [(99, None), (None, 99)]


def test_a_killed_job_sends_again_only_what_was_in_flight(row, server, tmp_path):
    save_model(row(concurrency=2), "llm", tmp_path / "model")
    write_dataset(tmp_path / "texts.parquet", texts_about(8))
    program = (
        "import regbench; regbench.load('model').predict(regbench.read_dataset('texts.parquet'))"
    )
    both_in_flight, killed = threading.Barrier(3), threading.Event()

    def hang(number, _):
        if number in (4, 5):
            both_in_flight.wait(120)
            killed.wait(120)

    server.script = hang
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path) as job:
        try:
            both_in_flight.wait(120)
        finally:
            job.kill()
    killed.set()
    assert texts(row(), *texts_about(8))[1::2] == ["she"] * 8
    asked = [question(body) for body in server.requests]
    assert len(asked) == 8 + 2
    assert {text for text in asked if asked.count(text) > 1} == set(asked[3:5])


def test_a_budget_of_requests_is_spent_exactly_and_the_next_run_goes_on(row, server):
    system = row(budget={"requests": 7}, concurrency=8)
    for _ in range(2):  # as two jobs of one run
        assert "the budget of 7 requests" in failure(system, texts_about(10))
        assert len(server.requests) == 7
    texts(row(budget={"requests": 7}), *texts_about(10))
    assert len(server.requests) == 10


def test_a_budget_of_tokens_is_not_overrun_and_counts_retries(row, server):
    server.script = lambda _, body: completion('{"1": "Ada"}', prompt_tokens=tokens(body))
    assert "the budget of 2,000 tokens" in failure(row(budget={"tokens": 2000}), texts_about(20))
    assert 1500 < sum(tokens(body) + 10 for body in server.requests) <= 2000
