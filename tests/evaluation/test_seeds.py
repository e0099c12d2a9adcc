"""Intervals and tests that cover seeds, calibrated by simulation.

Run this file to print the error rates that docs/method/scoring.md gives, from more trials.
"""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from regbench.evaluation.comparison import compare
from regbench.evaluation.metrics import METRICS
from regbench.evaluation.scores import Scores
from regbench.evaluation.seeds import with_seeds

ACCURACY = {"accuracy": METRICS["accuracy"]}
ATT_SPREAD = 2.23  # of ATT+Meta's accuracy on WebNLG, over three seeds
TOPICS, REFERENCES = 48, 400  # about as many references as WebNLG's test set has
NAMES = list(map(str, range(TOPICS)))


def runs(random, difficulty, mean=55.0, spread=ATT_SPREAD, seeds=3, by_topic=3.0):
    """A system is better on some topics than on others, and so is each of its seeds."""
    chances = mean + difficulty + random.normal(0, by_topic, TOPICS)
    chances = chances + random.normal(0, spread, (seeds, 1))
    correct = random.binomial(REFERENCES, np.clip(chances / 100, 0, 1))
    counts = np.stack([correct, np.full_like(correct, REFERENCES)], axis=-1).astype(float)
    return [Scores(NAMES, [""] * TOPICS, ["correct", "references"], seed) for seed in counts]


def comparisons(first, second, trials):
    """Each trial is a new test set, and new seeds for four systems of each kind."""
    random = np.random.default_rng(1)
    for trial in range(trials):
        difficulty = random.normal(0, 8, TOPICS)
        systems = {
            f"{side}{n}": runs(random, difficulty, **kind)
            for side, kind in (("a", first), ("b", second))
            for n in range(4)
        }
        yield compare(systems, ACCURACY, resamples=200, seed=trial)


def share_significant(first, second, trials=120):
    tests = [test for c in comparisons(first, second, trials) for test in c.tests]
    return np.mean([test.p <= 0.05 for test in tests if test.system[0] != test.other[0]])


def coverage(trials=120):
    results = [result for c in comparisons({}, {}, trials) for result in c.results]
    return np.mean([result.ci_low <= 55 <= result.ci_high for result in results])


NO_SEED = {"spread": 0, "seeds": 1}
BETTER = {"mean": 55 + 4 * ATT_SPREAD}


@pytest.mark.parametrize("other", [{}, NO_SEED, {"spread": 0.3}])
def test_at_most_7_percent_of_tests_between_equally_good_systems_are_significant(other):
    assert 0.01 < share_significant({}, other) <= 0.07


@pytest.mark.parametrize("other", [{}, NO_SEED])
def test_a_gap_of_four_standard_deviations_is_found_seven_times_in_ten(other):
    assert share_significant(BETTER, other, trials=40) >= 0.7


def test_one_seed_of_each_would_mislead():
    assert share_significant({"seeds": 1}, {"seeds": 1}, trials=20) > 0.4


def test_an_interval_covers_the_mean_over_all_seeds_and_test_sets():
    assert 0.93 <= coverage(trials=60) <= 0.995


@pytest.mark.parametrize("data_error", [0.03, 0.1, 0.2, 0.4, 1, 3])
@pytest.mark.parametrize("seeds", [2, 3, 5])
def test_the_error_rate_holds_whatever_share_of_the_variance_is_the_seeds(seeds, data_error):
    random = np.random.default_rng(seeds)
    scores, luck = random.normal(0, 1, (1500, seeds)), random.normal(0, data_error, 1500)
    p_values = [
        with_seeds(data_error**2, 376, [drawn]).p(drawn.mean() + shift)
        for drawn, shift in zip(scores, luck, strict=True)
    ]
    assert np.mean(np.array(p_values) <= 0.05) <= 0.07


def small_level_error_rate(seeds, data_error, trials, level=0.001):
    random = np.random.default_rng(seeds)
    scores, luck = random.normal(0, 1, (trials, seeds)), random.normal(0, data_error, trials)
    differences = np.abs(scores.mean(axis=1) + luck)
    errors = np.sqrt(data_error**2 + scores.var(axis=1, ddof=1) / seeds)
    candidates = np.flatnonzero(differences > 3 * errors)  # no test at this level takes fewer
    p_values = [with_seeds(data_error**2, 376, [scores[n]]).p(differences[n]) for n in candidates]
    return np.sum(np.array(p_values) <= level) / trials


@pytest.mark.parametrize("data_error", [0.1, 0.3])
def test_the_error_rate_holds_at_the_levels_of_holms_correction(data_error):
    assert 0 < small_level_error_rate(3, data_error, 50_000) <= 0.002


def constant(*scores):
    """One run for each score, which it has on every topic."""
    counts = (np.tile([score, 100.0], (TOPICS, 1)) for score in scores)
    return [Scores(NAMES, [""] * TOPICS, ["correct", "references"], c) for c in counts]


def test_without_chance_in_the_data_it_is_welchs_test_and_students_interval():
    seeds = {"a": [56.0, 59.5, 60.1], "b": [50.0, 51.0, 54.0], "c": [57.3]}
    comparison = compare({s: constant(*scores) for s, scores in seeds.items()}, ACCURACY)
    p = dict(zip(combinations("abc", 2), (test.p for test in comparison.tests), strict=True))
    welch = stats.ttest_ind(seeds["a"], seeds["b"], equal_var=False)
    bound = stats.t.sf(welch.statistic, 2)  # half of Banerjee's p, where both have three seeds
    assert p["a", "b"] == pytest.approx(max(welch.pvalue, bound))
    student = stats.ttest_1samp(seeds["a"], 57.3)
    assert p["a", "c"] == pytest.approx(student.pvalue)
    a, _, c = comparison.results
    assert (a.ci_low, a.ci_high) == pytest.approx(student.confidence_interval())
    assert set(a.letters) & set(c.letters)


def test_seeds_that_all_write_the_same_change_nothing():
    random = np.random.default_rng(2)
    a, b = (runs(random, 0, seeds=1) for _ in "ab")
    once, thrice = (compare({"a": a * n, "b": b}, ACCURACY) for n in (1, 3))
    assert thrice.tests[0].p == once.tests[0].p
    assert thrice.results[0].ci_low == pytest.approx(once.results[0].ci_low)


def test_an_interval_stays_on_the_scale():
    (result,) = compare({"a": constant(20, 99)}, ACCURACY).results
    assert (result.ci_low, result.ci_high) == (0, 100)


if __name__ == "__main__":
    for name, cases in {
        "equal, both with three seeds": ({}, {}),
        "equal, one without a seed": ({}, NO_SEED),
        "equal, both with two seeds": ({"seeds": 2}, {"seeds": 2}),
        "equal, both with one seed": ({"seeds": 1}, {"seeds": 1}),
        "four deviations apart, both with three seeds": (BETTER, {}),
        "four deviations apart, one without a seed": (BETTER, NO_SEED),
    }.items():
        print(f"{name}: {share_significant(*cases, trials=1000):.1%} significant")
    worst = max(small_level_error_rate(3, e, 200_000) for e in (0.03, 0.1, 0.2, 0.4, 1))
    print(f"equal, at 0.001, in the worst case tried: {worst:.2%} significant")
    print(f"intervals that cover the true score: {coverage(1000):.1%}")
