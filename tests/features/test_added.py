"""The feature functions of variants."""

import gc
import sys
from pathlib import Path

import pytest
from helpers import ROOT, TINY_RANKER, document, make, texts

import regbench
from regbench.errors import InputError
from regbench.features.added import Scale, feature_values
from regbench.systems.base import load_model, save_model

FEATURES = """
seen = []

def spy(mention):
    seen.append(mention)
    return mention.index

def hour(mention):
    return int(mention.document.id.split("-")[1])

def peek(mention):
    return mention.gold.form

def words(mention):
    return mention.tokens

def role(mention):
    return 1

def forgetful(mention):
    mention.role
"""
SYSTEMS = {"ml-s": {"iterations": 30}, "ml-l": {"iterations": 30}, "ranker": TINY_RANKER}


@pytest.fixture(autouse=True)
def features(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("random.py").write_text(FEATURES)  # the name of another module does no harm


def story(number, answer=None):
    """Only the number in the document's id says whether its writer takes a pronoun."""
    answer = answer or ("It" if number % 20 < 10 else "Acme")
    text = f"[Acme:s] rose . [Acme:s:{answer}] fell ."
    acme = regbench.Entity("Acme", "organization", "neutral", "singular")
    made = document(text, f"d{number}-{number % 20}", Acme=acme)
    return regbench.Document(made.id, made.sentences, made.entities, text=f"Acme rose. {answer}")


def reachable_strings(root):
    found, waiting = {}, [root]
    while waiting:
        item = waiting.pop()
        if id(item) not in found and not isinstance(item, type):
            found[id(item)] = item
            waiting += gc.get_referents(item)
            waiting += [getattr(item, name) for name in getattr(item, "__struct_fields__", ())]
            waiting += item.values() if isinstance(item, dict) else ()
    return " ".join(item for item in found.values() if isinstance(item, str))


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_feature_function_can_reach_no_answer_even_in_training(name):
    train = [*map(story, range(20)), story(20, "Zanzibar")]
    assert "Zanzibar" in reachable_strings(train[-1].targets())
    make(name, SYSTEMS[name] | {"add_features": ["random.py:spy"]}).fit(train, [])
    seen = sys.modules["_features_random"].seen
    assert len(seen) == 42
    assert all(isinstance(mention, regbench.Mention) for mention in seen)
    assert "rose" in reachable_strings(seen)
    assert "Zanzibar" not in reachable_strings(seen)


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_system_learns_from_an_added_feature_and_keeps_it(name):
    settings = SYSTEMS[name] | {"add_features": ["random.py:hour"], "iterations": 40}
    system = make(name, settings)
    system.fit(list(map(story, range(60))), [])
    assert system.details["importances"]["hour"] > 0
    save_model(system, name, Path("model"))
    loaded = load_model(type(system), Path("model"))
    assert [text.lower() for text in texts(loaded, story(101), story(118))[1::2]] == ["it", "acme"]
    with pytest.raises(InputError, match="only the workflow loads"):
        regbench.load("model")


def test_a_feature_can_be_left_out():
    system = make("ml-l", {"iterations": 3, "without": ["gender"], "long_documents": False})
    system.fit(list(map(story, range(20))), [])
    kept = {"role", "antecedent_role", "entity_type", "word_distance", "sentence_distance"}
    assert set(system.details["importances"]) == kept


@pytest.mark.parametrize(
    ("function", "message"),
    [
        ("peek", r"random.py, line 12: peek failed on slot d0-0:1:.* the answers are hidden"),
        ("words", "must return a string, a number, a bool or None, and not a tuple"),
        ("absent", "random.py: has no function absent"),
        ("forgetful", "forgetful is None for every slot of the training set"),
        ("role", "has a feature role already"),
    ],
)
def test_a_faulty_feature_is_named(function, message):
    with pytest.raises(InputError, match=message):
        make("ml-l", {"add_features": [f"random.py:{function}"]}).fit([story(0)], [])


def test_numbers_are_binned_and_anything_else_is_a_category():
    assert len(set(map(Scale.fit("f", range(1000)).category, range(1000)))) == 8
    few = Scale.fit("f", [0, 1, 2, None])
    assert len(set(map(few.category, [0, 1, 2, None]))) == 4
    assert few.category(7) == few.category(2)
    assert Scale.fit("f", ["a", None]).category(None) != Scale.fit("f", ["a"]).category("None")


def test_the_example_features():
    ada, bea = (regbench.Entity(f"{n} Venn", "person", "female") for n in ("Ada", "Bea"))
    text = document("[a:s] met [b:o] . [a:s] left .", a=ada, b=bea)
    names = ["rivals_since", "last_subject", "namesakes"]
    assert feature_values([f"{ROOT}/examples/features.py:{name}" for name in names], [text]) == {
        "rivals_since": [None, None, 1],
        "last_subject": ["nobody", "rival here", "itself before"],
        "namesakes": [1, 1, 1],
    }
