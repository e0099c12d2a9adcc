"""The smallest difference that the test of a pair of systems would detect."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from regbench.evaluation.seeds import StandardError

_POWER = 0.8
_TRIALS = 500
_MOST_SWAPS = 2**13
_MANY_GROUPS = 100  # beyond so many, the answer in standard errors hardly changes


@cache
def _shifts_needed(groups: int) -> NDArray[np.float32]:
    """Simulate the test, since a normal approximation is far too hopeful with a dozen groups.

    Swapping some groups gives as large a difference as the real one unless their mean difference
    is positive. So the shift that a trial needs is an order statistic of its subsets' means.
    Each row has those of one trial, the largest first.
    """
    random = np.random.default_rng(0)
    if 2**groups <= _MOST_SWAPS:
        swaps = (np.arange(1, 2**groups)[:, None] >> np.arange(groups)) & 1
    else:
        swaps = random.integers(2, size=(_MOST_SWAPS - 1, groups))
    weights = swaps / np.maximum(swaps.sum(axis=1, keepdims=True), 1)
    means = random.standard_normal((_TRIALS, groups)) @ weights.T
    return np.sort(means.astype(np.float32))[:, ::-1][:, : len(swaps) // 2 + 1].copy()


def detectable_difference(
    data_error: float, groups: int, level: float, with_seeds: StandardError | None = None
) -> float:
    """Return the true difference that would have p below `level` four times in five.

    `data_error` is the pair's standard error from the test data, whose groups are taken to have
    normal differences. With several seeds, the pair must pass the t test too.
    """
    groups = min(groups, _MANY_GROUPS)
    rank = max(1, int(level / 2 * min(2**groups, _MOST_SWAPS)))
    shift = float(np.quantile(_shifts_needed(groups)[:, rank - 1], _POWER))
    size = data_error * shift * math.sqrt(groups)
    if with_seeds:
        return max(size, with_seeds.quantile(1 - level / 2) + with_seeds.quantile(_POWER))
    return size
