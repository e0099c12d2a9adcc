"""What `llm` asks, and what it makes of the replies."""

import json
import sqlite3

import jsonschema
import pytest
from helpers import SAMPLE, document, read_splits, texts
from hypothesis import given
from hypothesis import strategies as st
from mock_llm import completion, error, failure, question, texts_about

import regbench
from regbench.discourse import Entity
from regbench.errors import InputError
from regbench.evaluation.trials import trial_documents
from regbench.systems.base import save_model
from regbench.systems.blind import predict_blind
from regbench.systems.llm.answers import Reply, as_answer, read_reply
from regbench.systems.llm.passages import passages
from regbench.systems.llm.prompt import read_prompt
from regbench.systems.llm.request import Request
from regbench.systems.llm.settings import LlmSettings
from regbench.systems.llm.usage import usage_notes

GOOD = '{"1": "Ada", "2": "she"}'


def note(system, folder):
    system.usage.save(folder / "llm.json")
    return usage_notes([folder / "llm.json"], {"llm": "llm"})[0]


def test_one_request_has_the_instructions_the_examples_and_the_whole_passage(row, server):
    ada = Entity("Ada Venn", "person", "female")
    text = document("[Ada:s] met [Bo:o] . [Ada:s:She] left .", Ada=ada)
    assert texts(row(), text) == ["Ada Venn", "Bo", "she"]
    (body,) = server.requests
    roles = [message["role"] for message in body["messages"]]
    assert roles == ["system", "user", "assistant", "user", "assistant", "user"]
    assert " sang " in body["messages"][1]["content"]
    assert json.loads(body["messages"][2]["content"])["2"] == "She"
    assert question(body) == (
        "1, 3: Ada Venn (female, person)\n2: Bo\n"
        "Text: [1: Ada Venn] met [2: Bo] . [3: Ada Venn] left ."
    )
    schema = body["response_format"]["json_schema"]["schema"]
    assert (schema["required"], schema["additionalProperties"]) == (["1", "2", "3"], False)


def test_a_text_is_never_its_own_example(row, server):
    train = texts_about(2)
    texts(row(train), train[0])
    shown = [message["content"] for message in server.requests[0]["messages"][:-1]]
    assert any("Ada 1" in text for text in shown)
    assert not any("Ada 0" in text for text in shown)


def test_examples_follow_the_seed_and_not_the_rest_of_train(row):
    train = texts_about(30, "sang")
    examples = row(train).examples
    assert row(train, seed=2).examples != examples
    used = [d for n, d in enumerate(train) if any(f"Ada {n}]" in e.passage for e in examples)]
    assert row(used[::-1]).examples == examples
    with pytest.raises(InputError, match="`examples` is 31, but train has only 30 passages"):
        row(train, examples=31)


@given(st.integers(1, 6), st.integers(1, 12), st.integers(0, 5))
def test_each_slot_of_a_long_text_is_one_gap_of_one_passage(slots, words, context):
    text = document(" ".join(f"[E{n % 3}:s] saw w{n} ." for n in range(9)))
    settings = LlmSettings(passage_slots=slots, passage_words=words, context_words=context)
    parts = list(passages(text.without_answers(), settings))
    assert [gap.reference.id for p in parts for gap in p.gaps] == [s.id for s in text.targets()]
    assert all(p.text.count("[") == len(p.gaps) <= slots for p in parts)
    assert len(parts) == 1 or "mentioned earlier" in parts[-1].fields()["entities"]


def test_in_grec_the_schema_and_the_reader_allow_only_the_alternatives(row, server):
    splits = read_splits("grec", SAMPLE / "grec-neg")
    text = splits["test"][0]
    gaps = len(text.targets())
    server.script = lambda number, _: number == 1 and completion(as_answer(["Zed"] * gaps))
    predictions = predict_blind(row(splits["train"]), [text])
    assert [p.alternative[0] for p in predictions.values()] == [0] * gaps
    assert "it was not among the choices" in question(server.requests[1])
    schema = server.requests[0]["response_format"]["json_schema"]["schema"]
    jsonschema.validate(json.loads(as_answer([p.text for p in predictions.values()])), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(as_answer(["Zed"] * gaps)), schema)


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{GOOD}\n```",
        f"Sure! Here it is: {GOOD} I hope that {{this}} helps.",
        f'<think>Maybe {{"1": "x", "2": "y"}}?</think>\n{GOOD}',
        f'{{"answers": {GOOD}}}',
        '{ "2": " she\n", "1": "Ada", "why": "it is her second mention" }',
    ],
)
def test_an_answer_is_found_in_what_a_model_writes_around_it(content):
    assert read_reply(Reply(content=content), [(), ()]) == ({1: "Ada", 2: "she"}, "")


ODD_TEXT = st.text('{}[]":,\\ \t\n\0\x85\u2028\ud800_12aé')


@given(ODD_TEXT | st.lists(ODD_TEXT, max_size=3).map(as_answer))
def test_any_reply_fills_every_gap_or_has_a_fault(content):
    expressions, fault = read_reply(Reply(content=content), [(), ()])
    assert bool(fault) == (len(expressions) < 2)
    assert all(text and "\t" not in text and "\n" not in text for text in expressions.values())


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (completion('{"1": "Ada' + " and Ada" * 99, "length"), "cut off"),
        (completion("Ada, she"), "not JSON"),
        (completion('{"3": "she"}'), "missing a gap"),
        (completion('{"1": "[1: Ada 0]", "2": null}'), "not an expression"),
        (completion('{"1": "\\ud83d", "2": ""}'), "not an expression"),
        (completion(None, refusal="I cannot help with that."), "refused"),
    ],
)
def test_an_unusable_answer_is_retried_and_then_counted(row, server, tmp_path, reply, fault):
    def script(_, body):
        is_retry = "could not be used" in question(body)
        return reply if "Ada 0" in question(body) or not is_retry else None

    server.script = script
    for _ in range(2):  # the second time from the cache
        system = row()
        assert texts(system, *texts_about(2)) == ["Ada 0", "Ada 0", "Ada 1", "she"]
        assert len(server.requests) == 3 + 2
        assert (
            f"Of 2 passages, 2 needed a retry and 1 had no usable answer after 3 attempts "
            f"(1 {fault}), so the entity's label stands in for 2 of 4 references. "
            "It took 5 requests"
        ) in note(system, tmp_path)


def test_the_usable_gaps_of_a_faulty_answer_are_kept(row, server, tmp_path):
    server.script = lambda number, _: completion('{"2": "she"}' if number == 2 else "no")
    system = row()
    assert texts(system, *texts_about(1)) == ["Ada 0", "she"]
    assert "stands in for 1 of 2 references" in note(system, tmp_path)


def test_a_cut_off_reply_gets_twice_the_room_unless_the_context_has_none(row, server):
    too_long = error(400, "This model's maximum context length is 99.", "context_length_exceeded")
    server.script = lambda number, _: completion('{"1', "length") if number < 3 else too_long
    system = row(answer_tokens=10, answer_tokens_as="max_tokens")
    assert "and 40 for the reply, is past the context length" in failure(system, texts_about(1))
    assert [body["max_tokens"] for body in server.requests] == [10, 20, 40]


def test_only_what_changes_a_request_is_paid_for_again(row, server, tmp_path, monkeypatch):
    documents = texts_about(3)
    texts(row(), *documents, document("[Ada_0:s] left . [Ada_0:s:Venn] stayed .", "twin"))
    assert len(server.requests) == 3
    monkeypatch.setenv("OPENAI_API_KEY", "another")
    same = row(concurrency=1, timeout=9, budget={"requests": 0}, base_url=f"{server.url}/")
    assert texts(same, *documents) == ["Ada 0", "she", "Ada 1", "she", "Ada 2", "she"]
    (tmp_path / "prompt.txt").write_text("Fill {passage}")
    changes = {"model": "b", "examples": 1, "temperature": 1, "parameters": {"top_p": 0.5}}
    changes |= {"prompt": str(tmp_path / "prompt.txt"), "structured": False}
    for number, (key, value) in enumerate(changes.items(), 2):
        texts(row(**{key: value}), *documents)
        assert len(server.requests) == 3 * number, key


def test_the_key_of_a_request_never_changes():
    messages = [{"role": "user", "content": "Zoë"}]
    request = Request("http://127.0.0.1/v1", "m", messages, {"a": 1}, None, 5, "d")
    assert request.key().startswith("51d96b5b8d2024f5")


def test_the_estimate_sends_nothing_and_leaves_out_what_is_cached(row, server, tmp_path):
    documents = texts_about(5)
    before = row().estimate(documents)
    assert not server.requests
    assert not (tmp_path / "answers").exists()
    texts(row(), *documents[:2])
    after = row().estimate(documents)
    assert (before.requests, before.cached, after.requests, after.cached) == (5, 0, 3, 2)
    words = sum(len(message["content"].split()) for message in server.requests[0]["messages"])
    assert words < after.prompt_tokens / 3 < 3 * words


def test_a_saved_row_fills_a_text_through_the_library(row, tmp_path):
    save_model(row(), "llm-mine", tmp_path / "model")
    predictions = regbench.predict(regbench.load(tmp_path / "model"), texts_about(1)[0])
    assert [p.text for p in predictions.values()] == ["Ada 0", "she"]


def test_a_cache_that_cannot_be_used_stops_the_row_before_it_pays(row, server, tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(InputError, match="cannot hold the cache"):
        texts(row(cache=str(tmp_path / "file/answers")), *texts_about(1))
    (tmp_path / "answers").mkdir()
    database = sqlite3.connect(tmp_path / "answers/answers.sqlite")
    database.execute("PRAGMA user_version = 2")
    database.close()
    with pytest.raises(InputError, match="answers format version 2"):
        texts(row(), *texts_about(1))
    (tmp_path / "answers/answers.sqlite").write_text("Not a database. " * 20)
    with pytest.raises(InputError, match=r"answers\.sqlite: the cache of answers cannot be used"):
        texts(row(), *texts_about(1))
    assert not server.requests


PROMPT = 'Write as Zoë would.\n---\nFill {count} gaps, as {"1": "it"}.\n{facts}\n\n{passage}\n'


@pytest.mark.parametrize(
    "saved",
    [
        PROMPT.encode(),
        PROMPT.replace("\n", " \r\n").encode("utf-8-sig"),
        PROMPT.encode("utf-16"),
        PROMPT.replace(" ", "\xa0").encode(),
        PROMPT.encode("cp1252"),
        PROMPT.replace("{passage}", "{{ passage }}").replace("---", "\n-----\n").encode(),
    ],
)
def test_a_prompt_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "prompt.txt").write_bytes(saved)
    prompt = read_prompt(str(tmp_path / "prompt.txt"))
    assert prompt.instructions == "Write as Zoë would."
    values = {"count": "2", "facts": "", "passage": "A {facts} B"}
    assert prompt.question(values) == 'Fill 2 gaps, as {"1": "it"}.\n\nA {facts} B'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Fill.\n\n{pasage}", "line 3: there is no field {pasage}; did you mean passage"),
        ("{passage}\n{{ gold }}", "line 2: there is no field {{ gold }}; choose from passage, "),
        ("{passage.gold}", "line 1: there is no field {passage.gold}"),
        ("Fill {entities}", "has no {passage}"),
        ("", "has no {passage}"),
    ],
)
def test_a_faulty_prompt_file_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "prompt.txt").write_text(text)
    with pytest.raises(InputError) as caught:
        read_prompt(str(tmp_path / "prompt.txt"))
    assert message in str(caught.value)


def test_a_larger_trial_holds_a_smaller_one_and_folds_share_it():
    split = texts_about(40)
    small, large = trial_documents(split, 5, 1), trial_documents(split[::-1], 20, 1)
    assert (len(small), len(large)) == (5, 20)
    assert all(text in large for text in small)
    assert trial_documents(split, 5, 2) != small != split[:5]
    shares = [trial_documents(split, 5, 1, fold) for fold in (split[:20], split[20:])]
    assert shares[0] + shares[1] == small
