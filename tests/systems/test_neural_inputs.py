"""What the networks read, as their authors prepared it and with regbench's departures."""

import tarfile

import numpy as np
import pytest
from helpers import ROOT, TINY, document, make
from msgspec.structs import asdict

from regbench.discourse import Entity
from regbench.errors import InputError
from regbench.pipeline.config.loading import load_config
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import read_predictions
from regbench.systems.base import load_model, save_model
from regbench.systems.blind import predict_blind
from regbench.systems.neural.att_plus import LABEL
from regbench.systems.neural.settings import AS_RELEASED, PLUS, departures
from regbench.systems.neural.vocabulary import END, UNKNOWN

CLUB = Entity("St. Orla's F.C., Brae (club)", profile="Orla is a club of 1904")
TEXT = document("[c:s] won . Then [Osk_Bay:s] met [c:o:The St. Orla's F.C.] twice .", c=CLUB)


def last_instance(name, **settings):
    return make(name, settings).instances([TEXT])[-1]


def test_att_reads_what_its_authors_gave_it():
    item = last_instance("att-meta")
    assert item.pre == ("<eos>", "won", ".", "then", "Osk_Bay", "met")
    assert item.post == ("twice", ".", "<eos>")
    assert item.source == ("St.", "Orlas", "F.C.", "Brae", "(club)")
    assert item.expression == ("The", "St.", "Orla", "'s", "F.C.")


def test_each_departure_can_be_had_alone():
    assert last_instance("att-meta", end_marker=True).source[-2:] == ("(club)", "<eos>")
    assert last_instance("att-meta", earlier_mentions=True).pre[1] == "St._Orla's_F.C.,_Brae_(club)"
    assert " ".join(last_instance("att-meta", wording="regbench").source) == (
        "st . orla 's f.c . , brae ( club )"
    )


def test_att_meta_plus_is_told_the_roles_that_ml_l_is():
    system = make("att-meta-plus", {"slot_roles": True})
    assert [item.roles for item in system.instances([TEXT.without_answers()])] == [
        *(("subject", "none"), ("subject", "none"), ("object", "subject"))
    ]
    assert last_instance("att-meta-plus").roles == ()


@pytest.mark.parametrize(
    ("label", "answer", "taught"),
    [
        ("the Bay", "The Bay", [LABEL]),
        ("Osk Bay", "old Osk Bay's", ["old", LABEL, "'s"]),
        ("Osk Bay", "Osk", ["osk"]),
        ("Bora", "Bora Bora", [LABEL, "bora"]),
        ("", "it", ["it"]),
    ],
)
def test_a_whole_label_is_one_step_of_the_decoder(label, answer, taught):
    system = make("att-meta-plus", {"whole_label": True})
    (item,) = system.instances([document(f"[e:s:{answer}] won .", e=Entity(label))])
    assert list(item.expression) == taught
    assert system.written_out(item.expression, item.entity) == system.wording.expression(answer)


def test_profilereg_reads_what_its_authors_gave_it():
    item = last_instance("profilereg")
    assert item.source == ("eos", "Orla", "is", "a", "club", "of", "1904", "eos")
    assert item.expression == ("the", "st.", "orla", "'s", "f.c.")
    assert last_instance("profilereg", context_tokens=3).pre == ("eos", "won", ".")
    assert make("profilereg").instances([TEXT])[1].source == ("eos", "osk", "bay", "eos")


def test_profilereg_shares_a_vector_with_a_capitalised_word_but_cannot_copy_it_as_the_answer():
    system = make("profilereg", TINY)
    batch = system.set_up([TEXT]).batch(np.array([2]))
    words = system.vocabulary.words
    read = [words[i] for i in batch.words[batch.source[0]]]
    assert read == ["eos", "orla", "is", "a", "club", "of", "<number>", "eos"]
    assert words.index("orla") in batch.targets
    assert not {words.index("orla"), END} & set(batch.source_outputs[0])
    assert "osk_bay" not in words


@pytest.mark.parametrize(
    ("name", "unknown", "generates_all"),
    [("att-meta", END, True), ("att-meta-plus", UNKNOWN, False)],
)
def test_unknown_words_and_the_words_that_can_be_generated(name, unknown, generates_all):
    system = make(name, TINY)
    system.set_up([TEXT])
    batch = system.examples(system.instances([document("[Quarn:s] won .")])).batch(np.array([0]))
    assert batch.words[batch.source[0, 0]] == unknown
    vocabulary = system.vocabulary
    assert (vocabulary.words.index("won") < vocabulary.output_size) == generates_all


@pytest.mark.parametrize("preset", ["default", "paper", "sample"])
def test_only_att_meta_plus_departs_from_the_authors_code(preset):
    config = load_config(ROOT, [], {"preset": preset})
    for name in ("att-copy", "att-meta", "profilereg", "att-meta-plus"):
        settings = config.systems[name]
        expected = make(name).settings
        assert {key: settings[key] for key in PLUS} == {key: getattr(expected, key) for key in PLUS}
        assert settings["end_marker"] == (name == "att-meta-plus")


def test_models_of_the_first_release_predict_what_they_did(data, tmp_path):
    with tarfile.open(data.with_name("released") / "3525690.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    models = [path.parent for path in tmp_path.rglob("models/*/vocabulary.json")]
    assert {model.name for model in models} == {"att-copy", "att-meta", "profilereg"}
    for model in models:
        corpus = model.parents[1]
        test = read_dataset(corpus / "dataset/test.parquet")
        stored = read_predictions(corpus / f"predictions/test/{model.name}.tsv", test)
        system = load_model(type(make(model.name)), model)
        assert predict_blind(system, test) == stored
        save_model(system, model.name, model)
        assert predict_blind(load_model(type(system), model), test) == stored


def test_a_vocabulary_of_a_newer_format_is_refused(tmp_path):
    system = make("att-copy", TINY)
    system.set_up([TEXT])
    system.vocabulary.version += 1
    save_model(system, "att-copy", tmp_path / "model")
    with pytest.raises(InputError, match="has vocabulary format version 3"):
        load_model(type(system), tmp_path / "model")


def test_departures_from_the_authors_code_are_named():
    published = asdict(AS_RELEASED["profilereg"])
    assert departures("profilereg", published | {"epochs": 2}) == {}
    changed = departures("att-meta", published | {"min_groups": 2})
    assert changed == {"min_groups": 2, "unknown_as_end": False}
