import math

import numpy as np
import pytest
from helpers import document, make, texts
from msgspec.structs import replace

from regbench.discourse import Entity, Prediction
from regbench.evaluation.errors import error_counts
from regbench.features.mentions import targets
from regbench.language.registry import ENGLISH
from regbench.systems.base import load_model, save_model
from regbench.systems.ranker.context_model import ContextModel
from regbench.systems.ranker.edits import variants
from regbench.systems.ranker.evidence import FEATURES, shortlists
from regbench.systems.ranker.knowledge import Knowledge
from regbench.systems.ranker.settings import RankerSettings
from regbench.systems.ranker.slots import Slot
from regbench.systems.ranker.system import folds

SMALL = {
    "iterations": 20,
    "depth": 3,
    "folds": 2,
    "hidden_size": 16,
    "passes": 40,
    "context_models": 1,
}


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("Castle (novel)", "novel Castle"),
        ("Mahé, India", "Mahe"),
        ("140000.0 (square metres)", "140,000 square metres"),
        ("3.5 (kilometrePerSeconds)", "3.5 kilometre per seconds"),
        ("1923-11-18", "18 November 1923"),
        ("Chelsea F.C.", "Chelsea FC"),
        ("Frank G. Jackson", "Jackson"),
    ],
)
def test_edits(label, text):
    assert text in variants(label, ENGLISH)


def novel(n):
    title, author = f"Title{n}", Entity(f"Ann{n} Venn{n}", "person", "female")
    text = f"[a:s] wrote [b:o:the novel {title}] . [a:s:She] sold it . Later [a:s:Venn{n}] left ."
    return document(text, f"d{n}", a=author, b=Entity(f"{title} (novel)", "work", "neutral"))


def test_rewrites_carry_over_to_unseen_entities_and_memory_adds_what_they_cannot():
    nicknamed = [
        document("We saw [c:o:the Big Apple] .", f"n{n}", c=Entity("New York")) for n in range(12)
    ]
    system = make("ranker", SMALL)
    system.fit([*map(novel, range(30)), *nicknamed], [])
    assert texts(system, novel(99), nicknamed[0]) == [
        *("Ann99 Venn99", "the novel Title99", "she", "Venn99", "the Big Apple")
    ]


def test_a_reference_never_counts_itself():
    # Each text has a nickname of its own for the same entity; only its own answer could supply it.
    documents = [document(f"We saw [c:o:nick{n}] and [c:o:nick{n}] .", f"d{n}") for n in range(12)]
    settings = RankerSettings()
    slots = [Slot.of(mention, settings) for mention in targets(documents)]
    described = []
    for known, held_out in folds(slots, 4, 1):
        found = shortlists(Knowledge.learn(known, settings, 1), held_out, True)
        for slot, (listed, rows) in zip(held_out, found, strict=True):
            described.append(slot.mention.reference.id)
            assert slot.answer() not in [candidate.key for candidate in listed]
            assert rows[0][FEATURES.index("memory_count_any")] == 18
            assert any(math.isnan(row[0]) for row in rows)  # the other texts' nicknames are there
    assert sorted(described) == sorted(slot.mention.reference.id for slot in slots)


def test_error_counts_by_hand():
    item = document("[Ada:s] met [Bo:o:the boy] . [Ada:s:She] left .", Ada=Entity("Ada", "person"))
    answers = dict(zip(item.gold_texts(), map(Prediction, ["Ada", "Bo", "she"]), strict=True))
    confusion, kinds = error_counts([item], answers)
    assert confusion == {("name", "name"): 1, ("description", "name"): 1, ("pronoun", "pronoun"): 1}
    assert (kinds["first mention"], kinds["later mention"], kinds["type person"]) == (
        (1, 2),
        (1, 1),
        (2, 2),
    )


def test_confusions_count_what_was_written_and_not_what_was_declared():
    item = document("[Ada:s] came . [Ada:s:She] left .")
    declared = [Prediction("the cook", "name"), Prediction("Ada", "pronoun")]
    confusion, _ = error_counts([item], dict(zip(item.gold_texts(), declared, strict=True)))
    assert confusion == {("name", "description"): 1, ("pronoun", "name"): 1}


def town(n, later):
    text = f"[t:s] grew . We left [t:o:{later}] ."
    return document(text, f"d{n}", t=Entity(f"Town{n}", "city", "neutral"))


def test_it_describes_an_unseen_entity_by_its_type():
    system = make("ranker", SMALL)
    system.fit([town(n, "the city") for n in range(30)], [])
    assert texts(system, town(99, "it")) == ["Town99", "the city"]


def test_forms_are_learned_from_answers_that_are_not_among_the_candidates():
    # Two thirds of the later mentions are descriptions, and no two have the same words.
    train = [town(n, f"the spot{n}" if n % 3 else "it") for n in range(60)]
    system = make("ranker", SMALL)
    system.fit(train, [])
    test = town(99, "it").without_answers()
    first, later = system.predict_forms([test]).values()
    assert (first.form, later.form) == ("name", "description")
    assert later.probabilities["description"] == pytest.approx(2 / 3, abs=0.15)
    assert sum(later.probabilities.values()) == pytest.approx(1, abs=1e-4)
    assert set(later.probabilities) <= {"name", "description", "pronoun"}
    assert texts(system, test)[1] == "it"


def test_a_name_with_an_article_is_declared_as_the_corpus_labels_it():
    labels = {"description": "name", "pronoun": "pronoun"}

    def river(n):
        text = document(
            f"[r:s:the Wend{n}] rose . [r:s:it] fell .", f"d{n}", r=Entity(f"Wend{n}", "river")
        )
        return text.map_references(
            lambda slot: replace(
                slot, gold=(replace(slot.gold[0], form=labels[slot.gold[0].form]),)
            )
        )

    system = make("ranker", SMALL)
    system.fit([*map(river, range(30))], [])
    first, _ = system.predict([river(99).without_answers()]).values()
    assert (first.text, first.form) == ("the Wend99", "name")


def test_the_context_models_are_averaged_and_all_are_saved(tmp_path):
    system = make("ranker", SMALL | {"context_models": 2})
    system.fit([*map(novel, range(12))], [])
    save_model(system, "ranker", tmp_path / "model")
    knowledge = load_model(type(system), tmp_path / "model").knowledge
    choices = [knowledge.choice(Slot.of(m, system.settings)) for m in targets([novel(99)])]
    context = knowledge.context
    first, second = (
        ContextModel(context.cues, context.traits, [member]).chances(choices)
        for member in context.members
    )
    assert not np.allclose(first, second, atol=0)
    np.testing.assert_allclose(system.knowledge.context.chances(choices), (first + second) / 2)
