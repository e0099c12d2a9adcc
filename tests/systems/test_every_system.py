"""What must hold for each system on each kind of corpus."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from helpers import ROOT, SAMPLE, TINY, TINY_RANKER, make, read_splits
from mock_llm import MODEL, MockServer
from msgspec.structs import replace
from scrambling import scrambled_copy
from tiny_bert import tiny_bert

from regbench.corpora.folders import read_files
from regbench.corpora.formats.webnlg.entities import read_attributes, read_profiles
from regbench.errors import InputError
from regbench.language.roles import roles_by_rule
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.storage.datasets import with_layer
from regbench.systems.base import System, load_model, save_model
from regbench.systems.blind import predict_blind
from regbench.systems.llm.system import Llm
from regbench.systems.registry import SYSTEMS

PROJECT = Project(load_config(ROOT, [], {"preset": "sample"}))
RUNS = [(c, system) for c in PROJECT.available for system in PROJECT.running(c)]


def webnlg(root):
    types, genders, profiles = read_files(SAMPLE / "webnlg-entities")
    layers = [{"entities": read_attributes(types, genders)}, {"entities": read_profiles(profiles)}]
    return {
        split: [with_layer(with_layer(d, layers[0]), layers[1]) for d in roles_by_rule(documents)]
        for split, documents in read_splits("webnlg", root).items()
    }


def read(corpus, root):
    return webnlg(root) if corpus == "webnlg" else read_splits(PROJECT.corpora[corpus].format, root)


@cache
def splits(corpus):
    return read(corpus, SAMPLE / corpus)


@cache
def trained(corpus, name):
    settings = PROJECT.settings(corpus, name) | (TINY | {"epochs": 2} if SYSTEMS[name].gpu else {})
    settings |= TINY_RANKER if name == "ranker" else {}
    system = make(name, settings)
    every = 3 if SYSTEMS[name].gpu else 1
    system.fit(splits(corpus)["train"][::every], splits(corpus)["dev"][::every])
    return system


@cache
def scrambled(corpus, seed=1):
    """The test set, read from raw files with other answers.

    The known exception: in long documents, an entity's label, gender and number come from its own
    mentions (docs/method/corpora.md). Only those are taken from the true test set.
    """
    with TemporaryDirectory() as folder:
        kind = PROJECT.corpora[corpus].format
        documents = read(corpus, scrambled_copy(corpus, kind, Path(folder), seed))
    if not PROJECT.format(corpus).has_chains:
        return documents["test"]

    def restored(entity, true):
        return replace(entity, label=true.label, gender=true.gender, number=true.number)

    return [
        replace(d, entities={k: restored(e, true.entities[k]) for k, e in d.entities.items()})
        for d, true in zip(documents["test"], splits(corpus)["test"], strict=True)
    ]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("corpus", PROJECT.available)
def test_other_answers_in_the_raw_files_change_nothing_that_a_system_sees(corpus, seed):
    test, other = splits(corpus)["test"], scrambled(corpus, seed)
    assert [d.gold_texts() for d in other] != [d.gold_texts() for d in test]
    assert [d.without_answers() for d in other] == [d.without_answers() for d in test]


@pytest.mark.parametrize(("corpus", "name"), RUNS)
def test_scrambled_answers_and_a_saved_model_change_no_prediction(corpus, name, tmp_path):
    system, test, other = trained(corpus, name), splits(corpus)["test"], scrambled(corpus)
    assert [d.gold_texts() for d in other] != [d.gold_texts() for d in test]
    predictions = predict_blind(system, test)
    assert predict_blind(system, other) == predictions

    save_model(system, name, tmp_path / "model")
    assert predict_blind(load_model(type(system), tmp_path / "model"), test) == predictions


@pytest.mark.parametrize("corpus", [corpus for corpus, system in RUNS if system == "ranker"])
def test_scrambled_answers_change_no_prediction_of_hybrid(corpus, tmp_path):
    model = str(tiny_bert(tmp_path / "bert"))
    system = make("hybrid", TINY_RANKER | {"components": 8, "model": model})
    system.fit(splits(corpus)["train"], [])
    test, other = splits(corpus)["test"], scrambled(corpus)
    assert predict_blind(system, other) == predict_blind(system, test)
    # Nor would it read the answers if it were shown them.
    assert system.predict(test) == system.predict([d.without_answers() for d in test])


@pytest.mark.parametrize("corpus", PROJECT.available)
def test_scrambled_answers_change_no_request_of_llm(corpus, tmp_path):
    every_field = tmp_path / "prompt.txt"
    every_field.write_text("{facts}\n{entities}\n{choices}\n{count}\n{passage}")
    settings = {"model": MODEL, "api_key_env": None, "prompt": str(every_field), "concurrency": 1}
    outcomes = []
    with MockServer() as server:
        for number, test in enumerate([splits(corpus)["test"], scrambled(corpus)]):
            system = Llm(settings | {"base_url": server.url, "cache": str(tmp_path / str(number))})
            system.fit(splits(corpus)["train"], splits(corpus)["dev"])
            save_model(system, "llm", tmp_path / "model")
            server.requests = []
            predictions = predict_blind(load_model(Llm, tmp_path / "model"), test)
            outcomes.append((predictions, server.requests))
    assert outcomes[0][1]
    assert outcomes[0] == outcomes[1]


def test_a_system_is_shown_no_answer():
    class Spy(System):
        def predict(self, documents):
            assert not any(d.text or any(slot.gold for slot in d.targets()) for d in documents)
            return {}

    with pytest.raises(InputError, match="60 ids are missing"):
        predict_blind(Spy(), splits("webnlg")["test"])


def test_a_model_of_a_newer_format_is_refused(tmp_path):
    system = make("only-name")
    save_model(system, "only-name", tmp_path / "model")
    file = tmp_path / "model/model.json"
    file.write_text(file.read_text().replace('"version": 1', '"version": 2'))
    with pytest.raises(InputError, match=r"model\.json: has model format version 2"):
        load_model(type(system), tmp_path / "model")
