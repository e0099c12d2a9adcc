"""Replies with status 200 that are not the model's answer are never scored, even from a cache."""

import json
import random
import sqlite3
from contextlib import closing, suppress

import pytest
from helpers import document, texts
from mock_llm import Response, completion, error, failure, fill, question, texts_about, tokens

from regbench.errors import InputError
from regbench.systems.llm.answers import Reply
from regbench.systems.llm.exchange import Exchange
from regbench.systems.llm.passages import passages

GOOD = '{"1": "Ada 0", "2": "she"}'
RIGHT = ["Ada 0", "she", "Ada 1", "she"]
HUNG_UP = {"code": 502, "message": "the upstream host hung up"}
CONTEXT_FULL = error(500, "Context size has been exceeded.", 500, "server_error")


def choice(content, finish_reason, reasoning=None, **fields):
    message = {"content": content, "reasoning": reasoning}
    return Response(
        200, {"choices": [{"message": message, "finish_reason": finish_reason} | fields]}
    )


PASSING = [
    (choice('{"1": "Or', "error", error=HUNG_UP), "the upstream host hung up"),
    (choice('{"1": "Or', "stop", error=HUNG_UP), "the upstream host hung up"),
    (choice('{"1": "Or", "2": "it"}', "error"), "broke off its reply (finish_reason: 'error')"),
    (choice('{"1": "Or', "abort"), "broke off its reply"),
    (choice('{"1": "Or', "insufficient_system_resource"), "broke off its reply"),
    (choice('{"1": "Or', None), "broke off its reply"),
    (Response(200, {"error": "out of memory"}), "out of memory"),
    (Response(200, completion("Sorry").body | {"error": HUNG_UP}), "the upstream host hung up"),
    (choice("", "stop", reasoning=GOOD), "content was empty"),
    (completion(None), "content was empty"),
    (completion(f"<think>{GOOD}</think>\n"), "content was empty"),
    (CONTEXT_FULL, "is past the context length"),
]
LASTING = [
    (choice("", "length"), "Raise `answer_tokens`", 3),
    (completion(f"<think>Perhaps {GOOD}, or" * 40, "length"), "Raise `answer_tokens`", 3),
    (completion('{"1": "Ada", "2": "sh', "length"), "Raise `answer_tokens`", 3),
    (completion("", "content_filter"), "content filter", 1),
    (error(400, "The prompt was filtered.", "content_filter"), "content filter", 1),
    (completion('{"1": "Or", "2": "it"}', prompt_tokens=32), "it read 32 tokens of about", 1),
]


@pytest.mark.parametrize("response", [response for response, _ in PASSING])
def test_a_reply_that_failed_is_sent_again_and_is_no_retry(row, server, response):
    server.script = lambda number, _: number <= 4 and response
    system = row()
    assert texts(system, *texts_about(2)) == RIGHT
    assert server.requests[:5] == [server.requests[0]] * 5
    assert (len(server.requests), system.usage.counts["retried"]) == (6, 0)


@pytest.mark.parametrize("answered", [0, 1])
@pytest.mark.parametrize(("response", "cause", "requests"), [(*c, 6) for c in PASSING] + LASTING)
def test_a_failure_that_lasts_stops_the_row_and_is_asked_again_later(
    row, server, response, cause, requests, answered
):
    server.script = lambda number, _: number > answered and response
    assert cause in failure(row(concurrency=1), texts_about(9))
    assert len(server.requests) == answered + requests
    server.script, system = lambda *_: None, row()
    assert texts(system, *texts_about(2)) == RIGHT
    assert system.usage.counts["retried"] == 0


def test_an_unknown_finish_reason_does_not_spoil_a_whole_answer(row, server):
    server.script = lambda *_: choice(GOOD, "finished")
    assert texts(row(), *texts_about(1)) == RIGHT[:2]


def test_filtered_passages_are_scored_as_refusals_only_on_request(row, server):
    server.script = lambda _, body: "Ada 1" in question(body) and completion("", "content_filter")
    system = row(score_filtered=True)
    assert texts(system, *texts_about(2)) == ["Ada 0", "she", "Ada 1", "Ada 1"]
    assert system.usage.faults == {"refused": 1}
    assert "on left1, the server's content filter" in failure(row(), texts_about(2))


def test_a_prompt_that_lost_one_of_its_examples_is_noticed(row, server):
    """Ollama drops the first turns. This mock's tokens are the words and the signs."""
    long = [document(f"[E{n}:s] saw {'a far , far sea ' * 120}.", f"d{n}") for n in range(5)]
    server.script = lambda _, body: fill(body | {"messages": body["messages"][2:]})
    assert "the server cut the prompt" in failure(row(long[:4], examples=4), long[4:])
    assert texts(row(long[:4], examples=4, check_usage=False), long[4]) == ["E4"]
    server.script = lambda *_: None
    assert texts(row(long[:4], examples=4), long[4]) == ["E4"]
    assert len(server.requests) == 3


def long_texts(*lengths):
    return [document(f"[E{n}:s] saw {'sea ' * words}.", f"d{n}") for n, words in enumerate(lengths)]


def like_ollama(context, **fields):
    """A server that drops turns until the prompt fits, and has 1.5 tokens for each word."""

    def script(_, body):
        system, *turns = body["messages"]
        while (count := int(1.5 * tokens({"messages": [system, *turns]}))) > context:
            del turns[0]
        return Response(200, fill(body).body | {"usage": {"prompt_tokens": count}} | fields)

    return script


def test_a_cut_by_ollama_is_noticed_even_if_the_count_is_plausible(row, server):
    *train, text = long_texts(*[400] * 5)
    settings = {"examples": 4, "context_words": 500}
    server.script = like_ollama(3000, system_fingerprint="fp_ollama")
    assert "the server cut the prompt" in failure(row(train, **settings), [text])
    server.script = like_ollama(4096, system_fingerprint="fp_ollama")
    assert texts(row(train, **settings), text, *texts_about(1)) == ["E4", "Ada 0", "she"]
    assert len(server.requests) == 2 + 3


def test_a_cached_reply_is_asked_again_if_the_others_show_that_its_prompt_was_cut(row, server):
    documents = long_texts(400, 400, 400, 400, 10, 100, 400)
    system = row(documents[:4], examples=4, context_words=500)
    server.script = like_ollama(3000)
    texts(row(documents[:4], examples=4, context_words=500, check_usage=False), *documents[4:])
    assert system.estimate(documents[4:]).requests == 1
    assert "the server cut the prompt" in failure(system, documents[4:])
    server.script = like_ollama(4096)
    assert texts(system, *documents[4:]) == ["E4", "E5", "E6"]
    assert system.estimate(documents[4:]).requests == 0


def test_a_full_shared_context_is_met_with_fewer_requests_at_once(row, server):
    def script(number, _):
        if 2 <= number <= 5:
            server.gather(4)
            return CONTEXT_FULL
        return server.in_flight > 1 and CONTEXT_FULL

    server.script, system = script, row()
    assert texts(system, *texts_about(9))[1::2] == ["she"] * 9
    assert system.usage.counts["retried"] == 0


def test_the_row_stops_if_its_first_passages_all_fail(row, server):
    server.script = lambda *_: completion("Please sign in.")
    for run in (1, 2):  # a second run must not get further
        message = failure(row(concurrency=64), texts_about(30))
        assert "the first 5 passages got no usable answer (not JSON)" in message
        assert "The last reply was 'Please sign in.'" in message
        assert len(server.requests) == run * 5 * 3
    assert "the first 2 passages" in failure(row(), texts_about(2))
    server.script = lambda *_: None
    assert texts(row(), *texts_about(2)) == RIGHT


def test_the_row_stops_if_a_server_that_worked_gives_only_nonsense(row, server):
    server.script = lambda number, _: number > 2 and completion("!!!!")
    message = failure(row(retries=0, concurrency=1), texts_about(40))
    assert "the last 20 passages got no usable answer" in message
    assert len(server.requests) == 2 + 20
    assert row(retries=0).estimate(texts_about(40)).cached == 2


def test_failed_replies_count_towards_the_budget_of_all_jobs(row, server):
    server.script, system = lambda *_: completion(""), row(budget={"requests": 4})
    for _ in range(2):
        assert "the budget of 4 requests" in failure(system, texts_about(1))
        assert len(server.requests) == 4


def cache_as_released(system, text, replies):
    """Store a passage's replies in a file as 0.2.0 wrote it, which kept failures too."""
    (passage,) = passages(text.without_answers(), system.settings)
    exchange = Exchange(passage, system.prompt, system.examples, system.settings)
    system.cache.file.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(system.cache.file)) as database, database:
        database.executescript(
            "CREATE TABLE IF NOT EXISTS replies (request TEXT PRIMARY KEY, model TEXT, reply TEXT,"
            " run TEXT, tokens INTEGER); PRAGMA user_version = 1;"
        )
        for fields in replies:
            request = exchange.request()
            reply = {"finish_reason": "stop", "prompt_tokens": request.prompt_tokens()} | fields
            values = [request.key(), json.dumps(reply)]
            database.execute("INSERT INTO replies VALUES (?, 'tiny-model', ?, 'old', 9)", values)
            exchange.attempts.append(exchange.judge(request, Reply(**reply)))


BROKEN, PROSE = {"content": '{"1": "Or', "finish_reason": "error"}, {"content": "No."}
PAID = {"content": '{"1": "Paid", "2": "for"}'}


@pytest.mark.parametrize(
    ("replies", "expected", "requests"),
    [
        ([BROKEN] * 3, ["Ada 1", "she"], 1),
        ([BROKEN], ["Ada 1", "she"], 1),
        ([BROKEN, PROSE, PROSE], ["Ada 1", "she"], 1),
        ([{"content": ""}] * 3, ["Ada 1", "she"], 1),
        ([{"finish_reason": "length"}] * 3, ["Ada 1", "she"], 1),
        ([{"finish_reason": "content_filter", "prompt_tokens": 0}] * 3, ["Ada 1", "she"], 1),
        ([PROSE, {"finish_reason": "length", "prompt_tokens": 0}, PROSE], ["Ada 1", "she"], 1),
        ([PAID | {"prompt_tokens": 32}], ["Ada 1", "she"], 1),
        ([BROKEN, PAID], ["Paid", "for"], 0),
        ([{"finish_reason": "length"}, PAID], ["Paid", "for"], 0),
        ([PROSE] * 3, ["Ada 1", "Ada 1"], 0),
    ],
)
def test_a_released_cache_gives_its_answers_and_not_its_failures(
    row, server, replies, expected, requests
):
    documents = texts_about(2)
    cache_as_released(row(), documents[0], [PAID])
    cache_as_released(row(), documents[1], replies)
    assert row().estimate(documents).requests == requests
    for _ in range(2):
        assert texts(row(), *documents) == ["Paid", "for", *expected]
        assert len(server.requests) == requests


def test_a_released_cache_without_one_usable_answer_is_asked_again(row, server):
    for text in texts_about(2):
        cache_as_released(row(), text, [PROSE] * 3)
    assert texts(row(), *texts_about(2)) == RIGHT


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_failures_changes_the_predictions(row, server, seed):
    draw, failures = random.Random(seed), [case[0] for case in PASSING + LASTING]
    server.script = lambda *_: draw.random() < 0.6 and draw.choice(failures)
    for _ in range(50):
        with suppress(InputError):
            assert texts(row(concurrency=1), *texts_about(6))[1::2] == ["she"] * 6
            return
    pytest.fail("the runs made no progress")
