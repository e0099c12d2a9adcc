"""One system against the rest, and the smallest difference that a test set can detect."""

import numpy as np
import pytest

from regbench.evaluation.comparison import compare
from regbench.evaluation.metrics import METRICS
from regbench.evaluation.power import detectable_difference
from regbench.evaluation.resampling import randomisation_tests
from regbench.evaluation.scores import Scores
from regbench.report.tables.significance import against_the_rest

ACCURACY = {"accuracy": METRICS["accuracy"]}


def systems(chances, seed=1, groups=60):
    """Each group has 20 references, each right with the system's chance."""
    random, names = np.random.default_rng(seed), list(map(str, range(groups)))
    return {
        system: [Scores(names, [""] * groups, ["correct", "references"], counts)]
        for system, chance in chances.items()
        for counts in [np.stack([random.binomial(20, chance, groups), np.full(groups, 20.0)], 1)]
    }


def test_only_the_named_systems_pairs_are_tested_and_corrected_for():
    scored = systems({"weak": 0.3, "mine": 0.6, "level": 0.6, "strong": 0.8})
    every, focused = (compare(scored, ACCURACY, resamples=2000, focus=f) for f in ("", "mine"))
    assert [(t.system, t.other) for t in focused.tests] == [
        ("weak", "mine"),
        ("mine", "level"),
        ("mine", "strong"),
    ]
    least = [min(test.p_corrected for test in c.tests) for c in (every, focused)]
    assert least == pytest.approx([6 / 2001, 3 / 2001])
    assert [result.letters for result in focused.results] == ["†", "", "", "†"]
    block = against_the_rest("", focused.tests, {}, 0.05, "mine")
    assert block.header == ["", "weak", "level", "strong"]
    assert [block.rows[0][n].text[0] for n in (1, 3)] == ["+", "-"]


def test_the_detectable_difference_is_detected_about_four_times_in_five():
    (detectable,) = compare(systems({"a": 0.5, "b": 0.5}, groups=200), ACCURACY).detectable
    chances = {"a": 0.5, "b": 0.5 + detectable.difference / 100}
    trials = (compare(systems(chances, seed, 200), ACCURACY, resamples=400) for seed in range(150))
    assert 0.7 <= np.mean([trial.tests[0].p <= 0.05 for trial in trials]) <= 0.9


def test_it_is_given_for_the_best_neighbours_that_do_not_differ_and_for_no_others():
    chances = {"weak": 0.2, "twin": 0.2, "mine": 0.6, "level": 0.6, "strong": 0.8}
    (pair,) = compare(systems(chances), ACCURACY).detectable
    assert {pair.system, pair.other} == {"mine", "level"}
    assert compare(systems({"weak": 0.2, "strong": 0.8}), ACCURACY).detectable == []


def test_it_grows_with_the_spread_of_the_seeds():
    other = systems({"b": 0.5})
    seeds = [systems({"a": chance})["a"][0] for chance in (0.5, 0.4, 0.6)]
    (three,) = compare({"a": seeds} | other, ACCURACY).detectable
    steady = [systems({"a": 0.5}, seed=2)["a"][0]]
    (one,) = compare({"a": steady} | other, ACCURACY).detectable
    assert three.difference > 4 * one.difference


@pytest.mark.parametrize(("groups", "pairs"), [(10, 21), (12, 36)])
def test_so_it_is_with_a_dozen_documents_and_many_pairs(groups, pairs):
    random = np.random.default_rng(1)
    gap = detectable_difference(1 / np.sqrt(groups), groups, 0.05 / pairs)

    def p():
        counts = {"a": random.normal(gap, 1, (1, groups, 1)), "b": np.zeros((1, groups, 1))}
        tests = randomisation_tests(counts, ["x"], {"x": lambda c: c["x"]}, 2**groups, 1)
        return tests["x"]["a", "b"]

    assert 0.72 <= np.mean([p() * pairs <= 0.05 for _ in range(300)]) <= 0.88
