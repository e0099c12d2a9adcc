"""The table of slots adds up to the scores, and `regbench errors` to the table."""

import random
from functools import cache

import pandas as pd
import pytest
from helpers import SAMPLE, document
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from regbench.corpora.folders import read_files
from regbench.corpora.formats.registry import FORMATS
from regbench.discourse import Prediction
from regbench.evaluation.breakdown import breakdown, disagreements
from regbench.evaluation.comparison import compare
from regbench.evaluation.protocols import PROTOCOLS, count
from regbench.evaluation.slot_table import Run, slot_table
from regbench.language.alternatives import choose
from regbench.language.probabilities import FIVE_FORMS

# Each metric that is a mean over slots, with its column and its scale.
MEANS = {
    "accuracy": ("correct", 100),
    "string_accuracy": ("correct", 100),
    "accuracy_unrevealed": ("unrevealed", 100),
    "sed": ("sed", 1),
    "edit_distance": ("sed", 1),
    "normalised_edit_distance": ("normalised_sed", 1),
    "type_accuracy": ("type_correct", 100),
    "form_accuracy": ("form_correct", 100),
    "jsd": ("jsd", 1),
}
CASES = [
    ("webnlg", "webnlg", "same"),
    ("gum", "conllu", "same"),
    ("gum", "conllu", "forms"),
    ("gum", "conllu", "form-choice"),
    ("grec-msr", "grec", "geval"),
    ("grec-neg", "grec", "geval"),
    ("vareg", "vareg", "variation"),
]


@cache
def corpus(name, kind):
    folder = SAMPLE / name / ("test" if name == "webnlg" else "")
    return FORMATS[kind].read(read_files(folder, FORMATS[kind].wanted), "test").documents


def with_versions(text, draw):
    """Give each slot two more human versions, as GREC's test sets have."""

    def versions(slot):
        return replace(slot, gold=(*slot.gold, *draw.choices(slot.alternatives, k=2)))

    return text.map_references(lambda slot: versions(slot) if slot.scored else slot)


def guesses(documents, draw, has_words=True):
    def guess(text, slot):
        if not has_words:
            return Prediction("", draw.choice(FIVE_FORMS))
        if slot.alternatives:
            return choose(text, slot, draw.randrange(len(slot.alternatives)))
        answer, label = slot.gold[0].text, text.entities[slot.entity].label
        words = draw.choice([answer, answer.upper(), label, "it", "He", f"the {label} 's", ""])
        chances = draw.choice([{}, {"name": 0.25, "pronoun": 0.75}])
        return Prediction(words, draw.choice(["", *FIVE_FORMS]), probabilities=chances)

    return {slot.id: guess(text, slot) for text in documents for slot in text.targets()}


@pytest.mark.parametrize(("name", "kind", "protocol"), CASES)
@settings(max_examples=5)
@given(seed=st.integers(0, 1000), has_words=st.booleans())
def test_the_slots_add_up_to_every_score_that_is_a_mean_over_them(
    name, kind, protocol, seed, has_words
):
    draw, documents, has_chains = random.Random(seed), corpus(name, kind), name == "gum"
    if name == "grec-msr":
        documents = [with_versions(text, draw) for text in documents]
    runs = [Run("mine", n, guesses(documents, draw, has_words)) for n in (1, 2)]
    table = slot_table(protocol, documents, runs, has_chains)
    assert len(table) == 2 * sum(len(text.targets()) for text in documents)
    table["unrevealed"] = table["correct"][~table["revealed"]] if has_chains else None
    compared = 0
    for run in runs:
        scores = count(protocol, documents, run.predictions, has_chains)
        for subset in {"all", *scores.subsets} - {""}:
            rows = table[(table.seed == run.seed) & ((table.subset == subset) | (subset == "all"))]
            for metric, value in scores.values(PROTOCOLS[protocol].metrics, subset).items():
                if metric in MEANS:
                    column, scale = MEANS[metric]
                    assert scale * rows[column].mean() == pytest.approx(value), metric
                    compared += 1
    assert compared >= 2


def test_a_licensed_table_has_no_word_of_the_text(tmp_path):
    (tmp_path / "f.py").write_text("def verb(mention):\n    return mention.tokens[1].text\n")
    text = document("[Zanzibar:s] quibbled . [Zanzibar:s:Xanadu] quibbled .")
    runs = [Run("mine", 1, {slot.id: Prediction("Xanadu") for slot in text.targets()})]
    shared, licensed = (
        slot_table("same", [text], runs, False, [f"{tmp_path}/f.py:verb"], may_share)
        for may_share in (True, False)
    )
    for word in ("Zanzibar", "quibbled", "Xanadu"):
        assert word in shared.to_csv()
        assert word not in licensed.to_csv()
    assert licensed["correct"].tolist() == [0, 1]
    assert shared["distance"].tolist() == ["first mention", "previous sentence"]
    assert shared.loc[1, ["text_before", "text_after"]].tolist() == [
        "Zanzibar quibbled .",
        "quibbled .",
    ]


def test_every_added_feature_has_a_column_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources = ["a.py:rivals", "b.py:rivals", "a.py:form_correct", "a.py:distance", "b.py:alone"]
    for value, (file, name) in enumerate(source.split(":") for source in sources):
        with open(file, "a") as code:
            code.write(f"def {name}(mention):\n    return {value}\n")
    text = document("[Ada:s] left .")
    runs = [Run("mine", 1, {slot.id: Prediction("Ada") for slot in text.targets()})]
    (row,) = slot_table("same", [text], runs, False, sources).to_dict("records")
    columns = ["a_rivals", "b_rivals", "a_form_correct", "a_distance", "alone"]
    assert [row[column] for column in columns] == [0, 1, 2, 3, 4]
    assert (row["form_correct"], row["distance"]) == (1, "first mention")


@pytest.fixture(scope="module")
def two_systems():
    documents, draw = corpus("gum", "conllu"), random.Random(1)
    runs = [Run(*run, guesses(documents, draw)) for run in (("b", 1), ("b", 2), ("a", 1))]
    return documents, runs, slot_table("same", documents, runs)


def test_with_no_column_the_errors_are_the_tables_accuracy_and_interval(two_systems):
    documents, runs, table = two_systems
    scores = {"b": [count("same", documents, run.predictions) for run in runs[:2]]}
    (official,) = compare(scores, {"accuracy": PROTOCOLS["same"].metrics["accuracy"]}).results
    ours = breakdown(table, []).iloc[0]
    assert (ours.system, ours.accuracy) == ("b", pytest.approx(official.value))
    assert [ours.ci_low, ours.ci_high] == pytest.approx([official.ci_low, official.ci_high], abs=1)


@pytest.mark.parametrize("by", ["distance,form", "word_distance", "predicted_form,competition"])
def test_the_cells_share_out_the_slots_and_the_errors(two_systems, by):
    table = two_systems[2]
    sums = breakdown(table, by.split(",")).groupby("system")[["slots", "errors"]].sum()
    size = table["slot"].nunique()
    for system, accuracy in table.groupby("system")["correct"].mean().items():
        assert sums.loc[system].tolist() == pytest.approx([size, size * (1 - accuracy)])


def test_a_number_with_many_values_is_binned_in_order():
    table = pd.DataFrame({"n": [*range(1, 101), None], "correct": 1, "system": "a", "seed": 1})
    cells = breakdown(table.assign(topic="one"), ["n"])
    assert cells["n"].tolist() == [*(f"{n + 1} to {n + 20}" for n in range(0, 100, 20)), "none"]
    assert cells["ci_low"].isna().all()


def test_disagreements_are_where_just_one_is_right(two_systems):
    table = two_systems[2]
    right = table[table.seed == 1].pivot(index="slot", columns="system", values="correct")
    listed = disagreements(table, "a", "b").set_index("slot")["right"]
    assert listed.to_dict() == right[right.a != right.b].idxmax(axis=1).to_dict()
