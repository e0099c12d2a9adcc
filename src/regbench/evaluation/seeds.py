"""Tests and intervals for a mean over seeds, which cover the seeds as well as the test data.

The variance of such a mean is the bootstrap's, for the data, plus s²/n for each system's n seeds.
A t distribution allows for s being estimated from few seeds.
docs/method/scoring.md has the error rates.

Chance that belongs to one seed on one text is counted in both terms, which errs on the safe side.
The seed variances are raised for the degrees of freedom because three seeds often agree by luck.
"""

import math
from collections.abc import Iterable
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import scipy  # which loads its slow parts only when they are used

from regbench.evaluation.resampling import Array

_CONFIDENCE = 0.8  # of the upper limit on the seeds' variance that sets the degrees of freedom
_SMALLEST = 1e-30
_Z = NormalDist().inv_cdf(0.975)


class StandardError(NamedTuple):
    """A difference is tested by Satterthwaite's approximation, and held in check by a bound.

    The approximation is far too liberal at the small levels of Holm's correction. Banerjee's (1961)
    test is conservative at every level, so its p, halved, keeps the error rate within twice that.
    """

    parts: list[tuple[float, float]]  # each source's variance and degrees of freedom
    freedom: float  # of their sum

    @property
    def size(self) -> float:
        return math.sqrt(sum(variance for variance, _ in self.parts))

    def _bound(self, tail: float) -> float:
        """Return Banerjee's critical difference for twice this one-sided level."""
        level = min(2 * tail, 0.5)
        return math.sqrt(sum(v * scipy.special.stdtrit(n, level) ** 2 for v, n in self.parts))

    def p(self, difference: float) -> float:
        """Return the two-sided p of a difference."""
        tail = max(scipy.special.stdtr(self.freedom, -abs(difference) / self.size), _SMALLEST)
        if self._bound(tail) > abs(difference):
            logs = math.log(tail), math.log(0.5)
            excess = lambda log: self._bound(math.exp(log)) - abs(difference)  # noqa: E731
            tail = math.exp(scipy.optimize.brentq(excess, *logs))
        return float(2 * tail)

    def quantile(self, probability: float) -> float:
        """Return the error that is not exceeded with this probability, which is over a half."""
        approximate = self.size * float(scipy.special.stdtrit(self.freedom, probability))
        return max(approximate, self._bound(1 - probability))


@cache
def _upper_limit(freedom: int) -> float:
    """Return the factor from an estimated variance to its upper confidence limit."""
    return freedom / float(scipy.special.chdtri(freedom, _CONFIDENCE))


def with_seeds(
    data_variance: float, data_freedom: float, systems: Iterable[Array]
) -> StandardError | None:
    """Add the variance of each system's seeds to the data's. Return None if no seeds differ.

    The degrees of freedom are Satterthwaite's, but with each seed variance at its upper limit.
    Otherwise three seeds that agree by luck would pass for a precise estimate, and up to 8% of
    tests between equal systems would be significant at 0.05.
    """
    of_seeds = [
        (float(scores.var(ddof=1)) / len(scores), len(scores) - 1)
        for scores in systems
        if scores.max() - scores.min() > 1e-9
    ]
    if not of_seeds:
        return None
    parts = [(data_variance, data_freedom), *((v * _upper_limit(n), n) for v, n in of_seeds)]
    freedom = sum(v for v, _ in parts) ** 2 / sum(v**2 / n for v, n in parts)
    return StandardError([(data_variance, data_freedom), *of_seeds], freedom)


def widened(interval: tuple[float, float], scores: Array) -> tuple[float, float]:
    """Widen each arm of the data's 95% interval so that it covers these seeds' scores too."""
    mean = float(scores.mean())
    below, above = (with_seeds(((end - mean) / _Z) ** 2, math.inf, [scores]) for end in interval)
    if below is None or above is None:
        return interval
    low, high = mean - below.quantile(0.975), mean + above.quantile(0.975)
    return max(low, 0.0), min(high, 100.0) if interval[1] <= 100 else high  # as scores are bounded
