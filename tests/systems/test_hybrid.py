import numpy as np
import pytest
import torch
from helpers import document, make, texts
from hypothesis import given
from hypothesis import strategies as st
from tiny_bert import tiny_bert

from regbench.benchmark.generated import generated_document
from regbench.discourse import Entity
from regbench.errors import InputError
from regbench.systems.base import Runtime, load_model, save_model
from regbench.systems.blind import predict_blind
from regbench.systems.hybrid.cloze import MOST_PIECES, passages
from regbench.systems.hybrid.language_model import LanguageModel
from regbench.systems.hybrid.reader import respond

SMALL = {"iterations": 40, "depth": 3, "folds": 2, "hidden_size": 16, "passes": 40}
SMALL |= {"context_models": 1, "components": 8}
ADA = Entity("Ada Venn", "person", "female")
STORY = document("[a:s:Ada] met [Bo:o] . [a:p:Her] dog left . Then [Bo:s:he] left .", a=ADA)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return str(tiny_bert(tmp_path_factory.mktemp("bert"), favours=["city"]))


@pytest.fixture(scope="module")
def model(folder):
    return LanguageModel(folder, Runtime(gpu=False))


def as_words(text):
    return tuple(text.split())


def town(n):
    text = "[t:s] grew . We left [t:o:the city] ."
    return document(text, f"d{n}", t=Entity(f"Town{n}", "place", "neutral"))


def test_what_the_model_reads():
    first, second = passages(STORY, as_words, "_", 14, 5)
    assert " ".join(first.pieces) == "_ Ada Venn met _ Bo . _ dog left ."
    assert [(gap.mask, gap.label, gap.shows_label) for gap in first.gaps] == [
        *((0, (1, 3), True), (4, (5, 6), True), (7, (1, 3), False))
    ]
    assert " ".join(second.pieces) == "Ada Venn dog left . Then _ Bo left ."


@given(st.integers(1, 30), st.integers(1, 60), st.integers(0, 20))
def test_each_slot_is_asked_once_within_the_length_and_no_answer_is_read(size, length, context):
    text = generated_document(size, size)
    read, blind = (
        list(passages(item, tuple, "_", length, context)) for item in (text, text.without_answers())
    )
    assert [gap.slot for item in read for gap in item.gaps] == [s.id for s in text.targets()]
    assert all(item.pieces[gap.mask] == "_" for item in read for gap in item.gaps)
    assert all(len(item.pieces) <= length + context + MOST_PIECES for item in read)
    assert read == blind


def test_batches_give_what_the_plain_model_gives(model):
    inputs = [
        (*model.split(text), model.mask, *model.split("left")) for text in ("he", "a city it")
    ]
    outputs = list(model.read([*inputs, (model.mask, model.mask)], "reading"))
    assert [len(output.chances) for output in sorted(outputs, key=lambda o: o.number)] == [1, 1, 2]
    for number, _, chances in (output for output in outputs if output.number < 2):
        ends = model.tokeniser.cls_token_id, model.tokeniser.sep_token_id
        logits = model.model(torch.tensor([[ends[0], *inputs[number], ends[1]]])).logits
        np.testing.assert_allclose(chances[0], logits[0, -3].softmax(0).detach(), atol=1e-5)


def test_a_text_may_spell_the_mask_or_have_a_huge_word(model):
    odd = document(f"[a:s] wrote {'x' * 90} {'y ' * 900} [b:o] .", a=Entity("[MASK]"), b=Entity(""))
    responses = respond(model, [odd], 200, 32)
    assert sorted(responses) == sorted(slot.id for slot in odd.targets())
    assert all(np.isfinite(response.states).all() for response in responses.values())


def test_it_writes_what_only_the_pretrained_model_proposes(folder, tmp_path):
    train = [town(n) for n in range(30)]
    system = make("hybrid", SMALL | {"model": folder})
    system.fit(train, [])
    assert texts(system, town(99)) == ["Town99", "the city"]
    predictions = predict_blind(system, [town(99), STORY])
    assert predictions[town(99).targets()[1].id].probabilities["description"] > 0.8

    save_model(system, "hybrid", tmp_path / "model")
    loaded = load_model(type(system), tmp_path / "model")
    assert predict_blind(loaded, [town(99), STORY]) == predictions
    suffixes = {file.suffix for file in (tmp_path / "model").rglob("*.*")}
    assert suffixes == {".json", ".safetensors", ".cbm"}

    for part in ("proposals", "pretrained"):
        ablated = make("hybrid", SMALL | {"model": folder, "without": [part]})
        ablated.fit(train, [])
        assert texts(ablated, town(99))[1] != "the city"


def test_a_model_that_cannot_serve_is_refused_with_the_cause(tmp_path):
    with pytest.raises(InputError, match=r"hybrid cannot load .* masked language model"):
        make("hybrid", {"model": str(tmp_path)}).fit([STORY], [])
