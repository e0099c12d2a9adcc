"""The smallest difference that a paired randomisation test would detect."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from regbench.evaluation.resampling import Array, Pair

_POWER = 0.8
_TRIALS = 500
_MOST_SWAPS = 2**13
_MANY_GROUPS = 100  # beyond so many, the answer in standard errors hardly changes


@cache
def _standard_errors_needed(groups: int, level: float) -> float:
    """Simulate the detectable difference, as a normal approximation fails with a dozen groups.

    Swapping some groups gives as large a difference as the real one unless their mean difference
    is positive. So the shift that a trial needs is an order statistic of its subsets' means.
    """
    random = np.random.default_rng(0)
    if 2**groups <= _MOST_SWAPS:
        swaps = (np.arange(1, 2**groups)[:, None] >> np.arange(groups)) & 1
    else:
        swaps = random.integers(2, size=(_MOST_SWAPS - 1, groups))
    weights = swaps / np.maximum(swaps.sum(axis=1, keepdims=True), 1)
    means = random.standard_normal((_TRIALS, groups)) @ weights.T
    rank = max(1, int(level / 2 * (len(swaps) + 1)))
    shifts = np.partition(means, -rank, axis=1)[:, -rank]
    return float(np.quantile(shifts, _POWER)) * math.sqrt(groups)


def detectable_difference(
    resampled: Mapping[str, Array], pairs: Sequence[Pair], groups: int, alpha: float
) -> float:
    """Return the true difference that a typical pair's test would find four times in five.

    That pair has the median bootstrap standard error, and normal differences between groups.
    Alpha is shared among the pairs, as in the first and strictest step of Holm's correction.
    """
    error = np.median([np.std(resampled[a] - resampled[b]) for a, b in pairs])
    unbiased = float(error) * math.sqrt(groups / max(groups - 1, 1))
    return unbiased * _standard_errors_needed(min(groups, _MANY_GROUPS), alpha / len(pairs))
