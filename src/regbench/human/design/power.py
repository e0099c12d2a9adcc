"""The smallest difference between two systems that a design can detect, by simulated studies."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from regbench.errors import InputError
from regbench.human.design.lists import deal
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Design

Array = NDArray[np.float64]
POWER = 0.8
# Shares of the variance of one system's scores, near those in the 7-point ratings of Castro
# Ferreira et al. (2018). The rest is noise.
_TEXT, _TEXT_BY_SYSTEM, _RATER = 0.1, 0.05, 0.2
_TRIALS, _MOST_SCORES, _MOST_RATINGS = 1000, 5_000_000, 50_000
_LARGEST = 16.0  # standard deviations


def simulated_scores(design: Design, trials: int, seed: int = 1) -> Array:
    """Draw scores of equal systems with a variance of 1, as [trial, text, system, rater]."""
    texts, systems, draw = design.text_count, len(design.systems), np.random.default_rng(seed)
    list_of = np.zeros((texts, systems), int)
    for number, hand in enumerate(deal(texts, systems, design.lists)):
        list_of[tuple(zip(*hand, strict=True))] = number

    def effect(share: float, *shape: int) -> Array:
        return draw.normal(0, math.sqrt(share), (trials, *shape))

    scores = effect(1 - _TEXT - _TEXT_BY_SYSTEM - _RATER, texts, systems, design.raters)
    scores += effect(_TEXT, texts, 1, 1) + effect(_TEXT_BY_SYSTEM, texts, systems, 1)
    scores += effect(_RATER, design.lists, design.raters)[:, list_of]
    return scores


def _shift_for_ranks(design: Design, scores: Array) -> float:
    """Find by bisection the least shift that the signed-rank test detects often enough."""
    differences = scores[:, :, 0] - scores[:, :, 1]
    if design.pairing == "item":
        differences = differences.mean(axis=2)
    differences = differences.reshape(len(scores), -1)
    alpha = design.alpha / math.comb(len(design.systems), 2)

    def is_detected(shift: float) -> bool:
        test = stats.wilcoxon(differences + shift, correction=True, method="asymptotic", axis=1)
        return bool(np.mean(test.pvalue < alpha) >= POWER)

    low, high = 0.0, _LARGEST
    if not is_detected(high):
        return math.inf
    while high - low > high / 200 and high > 1e-3:
        middle = (low + high) / 2
        low, high = (low, middle) if is_detected(middle) else (middle, high)
    return high


def _shift_for_tukey(design: Design, scores: Array) -> float:
    """Find the least shift that Tukey's HSD detects often enough.

    A shift leaves the variance within systems alone, so no search is needed.
    """
    count, systems = design.text_count * design.raters, len(design.systems)
    critical = stats.studentized_range.ppf(1 - design.alpha, systems, systems * (count - 1))
    within, means = scores.var(axis=(1, 3), ddof=1).mean(axis=1), scores.mean(axis=(1, 3))
    needed = critical * np.sqrt(within / count) - (means[:, 0] - means[:, 1])
    return float(np.quantile(needed, POWER))


def detectable_difference(design: Design) -> float:
    """Return the difference, in standard deviations, that the study finds four times in five."""
    ratings = design.text_count * len(design.systems) * design.raters
    if ratings > _MOST_RATINGS:
        raise InputError(
            f"a design of {ratings:,} ratings is too large to simulate; the limit is "
            f"{_MOST_RATINGS:,} for each criterion"
        )
    scores = simulated_scores(design, min(_TRIALS, _MOST_SCORES // ratings))
    by_ranks = SCALES[design.scale].analysis.by_ranks
    return (_shift_for_ranks if by_ranks else _shift_for_tukey)(design, scores)
