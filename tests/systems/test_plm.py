import random

import pytest
import torch
from helpers import document, make, texts
from hypothesis import given
from hypothesis import strategies as st
from tiny_t5 import tiny_t5

from regbench.benchmark.generated import generated_document
from regbench.discourse import Entity
from regbench.errors import InputError
from regbench.systems.base import Runtime, load_model, save_model
from regbench.systems.neural.optimiser import Optimiser
from regbench.systems.plm.passages import passages
from regbench.systems.plm.settings import PlmSettings
from regbench.systems.progress import ProcessorTime

ADA = Entity("Ada Venn", "person", "female")
STORY = document("[a:s:Ada] met [Bo:o] . [a:p:Her] dog left . then [Bo:s:he] left .", a=ADA)


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return {"model": str(tiny_t5(tmp_path_factory.mktemp("t5"))), "max_length": 4}


def pronouns(count, seed):
    draw, found = random.Random(seed), []
    for number in range(count):
        gender, pronoun = draw.choice([("male", "he"), ("female", "she"), ("neutral", "it")])
        entity = Entity("".join(draw.choices("abdeo", k=3)), "thing", gender)
        found.append(document(f"then [e:s:{pronoun}] left .", f"d{number}", e=entity))
    return found


def test_what_the_model_reads_and_writes():
    first, second = passages([STORY], PlmSettings(passage_slots=3, context_words=4))
    assert first.pieces == (
        "",
        "female person: Ada Venn | met",
        "unknown: Bo | .",
        "Ada Venn | dog left . then",
    )
    assert second.pieces == ("dog left . then", "given unknown: Bo | left .")
    assert (first.expressions, second.expressions) == (("Ada", "Bo", "her"), ("he",))


@given(st.integers(1, 30), st.integers(1, 9), st.integers(1, 40))
def test_each_slot_is_in_one_passage_and_no_answer_is_read(sentences, slots, words):
    text = generated_document(sentences, sentences)
    settings = PlmSettings(passage_slots=slots, passage_words=words)
    found, blind = (list(passages([own], settings)) for own in (text, text.without_answers()))
    assert [name for item in found for name in item.ids] == [slot.id for slot in text.targets()]
    assert all(len(item.pieces) - 1 == len(item.ids) <= slots for item in found)
    assert [item._replace(expressions=()) for item in found] == blind


def test_it_learns_a_toy_task_and_is_the_same_once_saved(settings, tmp_path):
    system = make("plm", settings | {"epochs": 8, "patience": 8, "learning_rate": 0.02})
    system.fit(pronouns(160, 1), pronouns(20, 2))
    test = pronouns(30, 3)
    assert texts(system, *test) == [item.targets()[0].gold[0].text for item in test]
    save_model(system, "plm", tmp_path / "model")
    assert texts(load_model(type(system), tmp_path / "model"), *test, STORY) == texts(
        system, *test, STORY
    )
    assert {file.suffix for file in (tmp_path / "model").rglob("*.*")} == {".json", ".safetensors"}


def test_an_untrained_model_fills_every_slot_even_where_the_text_spells_a_marker(settings):
    system = make("plm", settings | {"learning_rate": 0.0})
    system.fit([STORY], [STORY])
    odd = document("[a:s] wrote <extra_id_1> and </s> to [Bo:o] .", "odd", a=ADA)
    written = texts(system, STORY, odd, generated_document(1, 12))
    assert len(written) == 4 + 2 + 24
    assert all(text and "<" not in text for text in written)
    (passage,) = passages([odd], system.settings)
    source = system.coder.source(passage)
    assert [i for i in source if i in system.coder.reserved] == [
        *system.coder.markers[:2],
        system.coder.end,
    ]


def test_letters_without_a_token_come_back_from_the_label(settings):
    system = make("plm", settings)
    system.fit([STORY], [STORY])
    text = document("[e:s:the Çorum of İzmir] won .", e=Entity("Çorum (İzmir)"))
    (passage,) = passages([text], system.settings)
    output = system.coder.marked(passage.expressions)
    assert system.coder.unknown in output
    assert system.coder.expressions(passage, output) == ["the Çorum of İzmir"]


def test_a_killed_run_goes_on_from_its_checkpoint(settings, tmp_path, monkeypatch):
    update = Optimiser.update

    def train(checkpoint, steps):
        allowed = iter(range(steps))
        monkeypatch.setattr(Optimiser, "update", lambda *a: (next(allowed), update(*a))[1])
        own = settings | {"checkpoint_seconds": 0, "dropout": 0.1}
        system = make("plm", own, runtime=Runtime(gpu=False, checkpoint=checkpoint))
        system.fit(pronouns(80, 1), pronouns(4, 2))
        return system.writer.state_dict()

    monkeypatch.setattr(ProcessorTime, "inherited", 0)
    monkeypatch.setattr("time.process_time", lambda: 100)
    with pytest.raises(StopIteration):
        train(tmp_path / "run.safetensors", steps=3)
    monkeypatch.setattr("time.process_time", lambda: 20)
    resumed = train(tmp_path / "run.safetensors", steps=2)
    assert ProcessorTime.seconds() == 120
    torch.testing.assert_close(resumed, train(None, steps=5), atol=0, rtol=0)


def test_a_model_that_cannot_serve_is_refused_with_the_cause(tmp_path):
    with pytest.raises(InputError, match=r"plm cannot load .* a folder or NAME@REVISION"):
        make("plm", {"model": str(tmp_path / "missing")}).fit([STORY], [STORY])
    with pytest.raises(InputError, match="has no <extra_id_2>"):
        make("plm", {"model": str(tiny_t5(tmp_path, markers=2))}).fit([STORY], [STORY])
