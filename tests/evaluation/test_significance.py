from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from regbench.evaluation.comparison import compare
from regbench.evaluation.letters import holm, letters
from regbench.evaluation.metrics import METRICS
from regbench.evaluation.scores import Scores

ACCURACY = {"accuracy": METRICS["accuracy"]}


def scores(correct, size=10):
    counts = np.array([[right, size] for right in correct], dtype=float)
    groups = [str(n) for n in range(len(counts))]
    return Scores(groups, [""] * len(counts), ["correct", "references"], counts)


@pytest.mark.parametrize(("groups", "tolerance"), [(9, 1e-12), (60, 0.02)])
def test_p_agrees_with_scipy(groups, tolerance):
    a, b = np.random.default_rng(3).binomial(10, [[0.5], [0.55]], (2, groups))
    (test,) = compare({"a": [scores(a)], "b": [scores(b)]}, ACCURACY, resamples=20000).tests
    expected = stats.permutation_test(
        (a, b), lambda x, y, axis: (x - y).sum(axis), permutation_type="samples", rng=1
    )
    assert test.p == pytest.approx(expected.pvalue, abs=tolerance)


def test_intervals_agree_with_scipy_and_respect_groups():
    correct = np.random.default_rng(1).choice([0, 10], 80)  # an entry is all right or all wrong
    (result,) = compare({"a": [scores(correct)]}, ACCURACY, resamples=9999).results
    expected = stats.bootstrap([correct * 10], np.mean, method="percentile", rng=1)
    assert (result.ci_low, result.ci_high) == pytest.approx(expected.confidence_interval, abs=1.3)
    assert result.ci_high - result.ci_low > 18  # 800 independent references would give 7


def test_letters_or_the_reason_why_there_are_none():
    def comparison(groups, **settings):
        systems = {"low": [scores([2] * groups)], "high": [scores([9] * groups)]}
        return compare(systems | {"twin": systems["high"]}, ACCURACY, **settings)

    assert [result.letters for result in comparison(30).results] == ["B", "A", "A"]
    for hopeless in (comparison(5), comparison(30, resamples=20)):
        assert not any(result.letters for result in hopeless.results)
        assert "no difference could reach 0.05" in hopeless.notes[-1]


def test_seeds_give_a_mean_and_a_spread():
    systems = {"a": [scores([4] * 20), scores([6] * 20)], "b": [scores([5] * 20)]}
    comparison = compare(systems, ACCURACY)
    assert [(r.value, r.sd) for r in comparison.results] == [
        (50, pytest.approx(200**0.5)),
        (50, None),
    ]
    assert comparison.tests[0].p == 1


def test_holm_by_hand():
    assert holm({"a": 0.01, "b": 0.04, "c": 0.03}) == pytest.approx(
        {"a": 0.03, "b": 0.06, "c": 0.06}
    )


@given(st.sets(st.sampled_from(list(combinations("abcdef", 2)))))
def test_systems_share_a_letter_exactly_when_they_do_not_differ(different):
    marks = letters(list("abcdef"), different)
    assert marks["a"].startswith("A")
    for a, b in combinations("abcdef", 2):
        assert bool(set(marks[a]) & set(marks[b])) == ((a, b) not in different)
