"""What must hold for each system on each kind of corpus."""

import random
import re
import shutil
from functools import cache

import pytest
from helpers import ROOT, SAMPLE, TINY, make, read_splits
from msgspec.structs import replace

from regbench.corpora.store import read_files
from regbench.corpora.webnlg_entities import read_attributes, read_profiles
from regbench.errors import InputError
from regbench.features.roles import roles_by_rule
from regbench.pipeline.loading import load_config
from regbench.pipeline.project import Project
from regbench.storage.datasets import with_layer
from regbench.systems.base import System, load_model, save_model
from regbench.systems.blind import predict_blind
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


@cache
def splits(corpus):
    settings = PROJECT.corpora[corpus]
    return (
        webnlg(SAMPLE / "webnlg")
        if corpus == "webnlg"
        else read_splits(settings.format, SAMPLE / corpus)
    )


@cache
def trained(corpus, name):
    settings = PROJECT.settings(corpus, name) | (TINY if SYSTEMS[name].gpu else {})
    system = make(name, settings)
    system.fit(splits(corpus)["train"], splits(corpus)["dev"])
    return system


def scrambled(corpus, folder):
    """The test set with other answers. WebNLG is scrambled in its raw file."""
    draw = random.Random(1)
    if corpus == "webnlg":
        file = shutil.copytree(SAMPLE / "webnlg", folder / "webnlg") / "test/sample.xml"
        answers = ['"pronoun">she<', '"name">Quarn<', '"description">the thing<']
        text = re.sub(r'(?<=type=)"\w+">[^<]*<', lambda _: draw.choice(answers), file.read_text())
        file.write_text(re.sub("<text>.*</text>", "<text>Other words.</text>", text))
        return webnlg(folder / "webnlg")["test"]
    answers = [slot.gold[0] for item in splits(corpus)["test"] for slot in item.targets()]
    return [
        replace(item, text="Other words.").map_references(
            lambda slot: replace(slot, gold=(draw.choice(slot.alternatives or answers),))
        )
        for item in splits(corpus)["test"]
    ]


@pytest.mark.parametrize(("corpus", "name"), RUNS)
def test_scrambled_answers_and_a_saved_model_change_no_prediction(corpus, name, tmp_path):
    system, test, other = trained(corpus, name), splits(corpus)["test"], scrambled(corpus, tmp_path)
    assert [d.gold_texts() for d in other] != [d.gold_texts() for d in test]
    predictions = predict_blind(system, test)
    assert predict_blind(system, other) == predictions

    save_model(system, name, tmp_path / "model")
    assert predict_blind(load_model(type(system), tmp_path / "model"), test) == predictions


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
