"""What the notes and cells say must be right, unambiguous and in words."""

import random
import re
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import ROOT
from msgspec.structs import asdict

from regbench.evaluation.comparison import compare
from regbench.evaluation.metrics import METRICS
from regbench.evaluation.p_values import p_figure, p_in_words
from regbench.evaluation.results import PairTest
from regbench.evaluation.scores import Scores
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.rule_inputs.sections import configured_section
from regbench.report.notes import data_notes, schedule_notes, setting_notes
from regbench.report.settings import setting_in_words
from regbench.report.table import Table
from regbench.report.tables.repeats import REPEATS
from regbench.report.tables.significance import against_the_rest, matrix
from regbench.systems.neural.settings import PlusSettings


@pytest.mark.parametrize(
    ("p", "alpha", "printed"),
    [
        (0.0123, 0.05, "0.012"),
        (0.0004, 0.05, "<0.001"),
        (0.0496, 0.05, "0.0496"),
        (280 / 5601, 0.05, "0.04999"),
        (0.0504, 0.05, "0.0504"),
        (0.05, 0.05, "≤0.05"),
        (0.0096, 0.01, "0.0096"),
        (0.0004, 0.0001, "0.0004"),
        (0.00004, 0.0001, "<0.0001"),
    ],
)
def test_p_is_printed_so_that_its_side_of_alpha_shows(p, alpha, printed):
    assert p_figure(p, alpha) == printed


def test_the_least_p_that_the_resamples_allow_is_given_as_a_bound():
    assert p_in_words(66 / 13201, 0.05, is_bound=True) == "p ≤ 0.005"
    assert p_in_words(1 / 13201, 0.05, is_bound=True) == "p < 0.001"


def test_no_p_near_alpha_is_rounded_onto_it_or_across_it():
    draw = random.Random(1)
    for alpha in (0.05, 0.01, 0.0125, 0.005) * 200:
        p = alpha + draw.uniform(-1, 1) * 10 ** -draw.randint(3, 5)
        printed = float(p_figure(p, alpha))
        assert printed != alpha
        assert (printed < alpha) == (p < alpha)
    assert [p_in_words(p, 0.05) for p in (0.2, 1e-97)] == ["p = 0.200", "p < 0.001"]


@pytest.mark.parametrize(("metric", "is_lower_better"), [("jsd", True), ("accuracy", False)])
def test_a_matrix_says_where_lower_is_better(metric, is_lower_better):
    pair = {"subset": "all", "metric": metric, "system": "a", "other": "b"}
    tests = [PairTest(**pair, difference=0.1, p=0.01, p_corrected=0.0498)]
    for block in (matrix("", tests, {}, 0.05), against_the_rest("", tests, {}, 0.05, "b")):
        assert ("Lower is better" in "".join(block.notes)) == is_lower_better
        assert (block.rows[0][1].aside, block.rows[0][1].bold) == ("0.0498", True)


def test_the_system_in_focus_is_called_by_its_title():
    counts = np.array([[1.0, 2.0]] * 3)
    scores = Scores(["1", "2", "3"], [""] * 3, ["correct", "references"], counts)
    systems, metrics = {"ml-l": [scores], "b": [scores]}, {"accuracy": METRICS["accuracy"]}
    comparison = compare(systems, metrics, focus="ml-l", titles={"ml-l": "ML-L"})
    assert "Only the pairs with ML-L are tested" in comparison.notes[0]


@pytest.mark.parametrize("preset", ["default", "paper", "full"])
def test_no_note_on_a_presets_settings_has_a_raw_name(preset):
    project = Project(load_config(ROOT, [], {"preset": preset}))
    notes = [n for c in project.available for n in setting_notes(configured_section(project, c))]
    assert len(notes) > 3
    assert re.findall(r"\w+_\w+|\b(?:true|false|null)\b", " ".join(notes)) == []


def test_departures_and_the_notes_of_the_registry_are_in_words():
    network = {"settings": asdict(PlusSettings()), "details": {"history": [{}]}}
    trees = {"settings": {"unmatched_pronoun": "realise"}, "details": {}}
    section = SimpleNamespace(
        preset="default",
        titles={"att-meta": "ATT+Meta", "ml-l-plus": "ML-L+"},
        models={"att-meta": network, "ml-l-plus": trees},
    )
    _, departing, fair = schedule_notes(section)
    assert "an end marker on the label" in departing
    assert "It is ML-L with the fitting pronoun" in fair
    assert "_" not in departing + fair


def test_a_users_setting_is_not_taken_for_one_of_ours():
    assert setting_in_words("depth", 3, 2) == "tree depth 3 (not 2)"
    assert setting_in_words("depth", 3, 2, is_ours=False) == "depth 3 (not 2)"
    assert setting_in_words("end_marker", True, is_ours=False) == "end marker on"


@pytest.mark.parametrize(("count", "start"), [(1, "1 text of GUM is"), (3, "3 texts of GUM are")])
def test_a_note_counts_the_repeated_texts_and_their_own_table_names_them(count, start):
    section = configured_section(Project(load_config(ROOT, [], {})), "gum")
    pairs = [["train", f"old/{n}", "test", f"new/{n}"] for n in range(count)]
    section.counts = {"test": {"repeats": {"pairs": pairs, "dropped": {}}}}
    note = data_notes(section)[-1]
    assert note.startswith(start)
    assert "/" not in note
    REPEATS.fill(table := Table(""), [section])
    assert [cell.text for cell in table.blocks[0].rows[-1]] == [
        f"new/{count - 1} (test)",
        f"old/{count - 1} (train)",
    ]
