"""Accuracy without the slots that gave their entity its label."""

import pytest
from helpers import SAMPLE, cli_json, document
from msgspec.structs import replace

from regbench import Prediction
from regbench.evaluation.protocols import PROTOCOLS, count
from regbench.evaluation.unrevealed import revealed_slots
from regbench.storage.datasets import write_dataset

STORY = document(
    "[Ada_Venn:s:ADA  Venn] met [Bo:o] . [Ada_Venn:s:She] paid [Bo:o] for [the_boat:o:a boat] ."
)


def figures(story, texts, labels_from_mentions=True):
    written = {slot.id: Prediction(t) for slot, t in zip(story.targets(), texts, strict=True)}
    return count("same", [story], written, labels_from_mentions).values(PROTOCOLS["same"].metrics)


def test_a_slot_is_revealed_if_it_alone_has_the_label():
    assert revealed_slots(STORY) == {STORY.targets()[0].id}
    labels = figures(STORY, ["Ada Venn", "Bo", "Ada Venn", "Bo", "the boat"])
    assert (labels["accuracy"], labels["accuracy_unrevealed"]) == (60, 50)
    others = figures(STORY, ["she", "bo", "she", "Bo", "A boat"])
    assert (others["accuracy"], others["accuracy_unrevealed"]) == (80, 100)


@pytest.mark.parametrize(("second", "revealed"), [("her", 1), ("Ada 's", 0)])
def test_the_label_in_the_genitive_is_the_label(second, revealed):
    story = document(f"[Ada:p:Ada's] dog ate [Ada:p:{second}] hat .")
    story = story.map_references(lambda slot: replace(slot, attributes={"case": "genitive"}))
    assert len(revealed_slots(story)) == revealed


def test_there_is_no_figure_without_such_labels_other_slots_or_words():
    assert "accuracy_unrevealed" not in figures(STORY, ["Bo"] * 5, labels_from_mentions=False)
    assert "accuracy_unrevealed" not in figures(document("[Ada:s] left ."), ["Ada"])
    forms = {slot.id: Prediction("", "name") for slot in STORY.targets()}
    assert "unrevealed_references" not in count("same", [STORY], forms, True).columns


@pytest.mark.parametrize(("form", "expected"), [("conllu", 50), ("jsonl", None)])
def test_the_command_gives_it_for_a_corpus_of_chains(tmp_path, monkeypatch, form, expected):
    monkeypatch.chdir(tmp_path)
    corpus = f"{{format: {form}, path: '{SAMPLE / 'gum'}', systems: [only-name]}}"
    (tmp_path / "config.yaml").write_text(f"corpora: {{mine: {corpus}}}")
    write_dataset(tmp_path / "results/mine/dataset/test.parquet", [STORY])
    rows = "".join(f"{slot.id},Bo\n" for slot in STORY.targets())
    (tmp_path / "mine.csv").write_text(f"id,prediction\n{rows}")
    assert cli_json("score", "mine.csv", "--corpus", "mine").get("accuracy_unrevealed") == expected
