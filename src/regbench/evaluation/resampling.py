"""Bootstrap intervals and paired randomisation tests over whole groups.

A system's counts are [seeds, groups, columns]. Its score is the mean of its seeds' scores.
These cover only the choice of test data, and `regbench.evaluation.seeds` adds that of the seeds.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regbench.evaluation.metric import Formula

Array = NDArray[np.float64]
Pair = tuple[str, str]
_CELLS = 2**22  # of weights in memory at once


def resamples_for(comparisons: int, alpha: float) -> int:
    """Return enough resamples that the smallest p, once corrected, is a tenth of alpha."""
    return max(2000, math.ceil(10 * comparisons / alpha))


def smallest_p(groups: int, resamples: int) -> float:
    """Return the least p possible: swapping all groups, or none, always gives the real gap."""
    return max(2.0 ** (1 - groups), 0 if _is_exact(groups, resamples) else 1 / (resamples + 1))


def _is_exact(groups: int, resamples: int) -> bool:
    return groups < 64 and 2**groups <= resamples


def score(metric: Formula, columns: Sequence[str], sums: Array) -> Any:
    """Apply a metric to sums of the shape [seeds, ..., columns], keeping the seeds apart."""
    return metric(dict(zip(columns, np.moveaxis(sums, -1, 0), strict=True)))


def _chunks(groups: int, resamples: int) -> Iterator[int]:
    size = max(1, _CELLS // groups)
    return (min(size, resamples - start) for start in range(0, resamples, size))


def _weighted(systems: Mapping[str, Array], weights: Iterator[Array]) -> dict[str, Array]:
    """Sum each system's groups under the same weights, into [seeds, resamples, columns]."""
    # Metrics read whole columns, which is several times as fast if each is contiguous in memory.
    parts = [
        {name: counts.swapaxes(1, 2) @ chunk.T for name, counts in systems.items()}
        for chunk in weights
    ]
    return {
        name: np.concatenate([part[name] for part in parts], axis=2).swapaxes(1, 2)
        for name in systems
    }


def bootstrap(
    systems: Mapping[str, Array],
    columns: Sequence[str],
    metrics: Mapping[str, Formula],
    resamples: int,
    seed: int,
) -> dict[str, dict[str, Array]]:
    """Return the score on each resample, by metric and system. All get the same resamples."""
    groups = next(iter(systems.values())).shape[1]
    random = np.random.default_rng(seed)

    def draw(count: int) -> Array:
        drawn = random.integers(groups, size=(count, groups)) + groups * np.arange(count)[:, None]
        return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)

    sums = _weighted(systems, map(draw, _chunks(groups, resamples)))
    return {
        name: {system: score(metric, columns, sums[system]).mean(axis=0) for system in systems}
        for name, metric in metrics.items()
    }


def interval(resampled: Array) -> tuple[float, float]:
    """Return the 95% percentile interval."""
    low, high = np.percentile(resampled, [2.5, 97.5])
    return float(low), float(high)


def bootstrap_intervals(
    systems: Mapping[str, Array],
    columns: Sequence[str],
    metrics: Mapping[str, Formula],
    resamples: int,
    seed: int,
) -> dict[tuple[str, str], tuple[float, float]]:
    """Return the interval of each (system, metric)."""
    resampled = bootstrap(systems, columns, metrics, resamples, seed)
    return {(s, name): interval(resampled[name][s]) for s in systems for name in metrics}


def randomisation_tests(
    systems: Mapping[str, Array],
    columns: Sequence[str],
    metrics: Mapping[str, Formula],
    resamples: int,
    seed: int,
    pairs: Sequence[Pair] | None = None,
) -> dict[str, dict[Pair, float]]:
    """Return two-sided p by metric and pair. With few groups, every swap is tried."""
    groups = next(iter(systems.values())).shape[1]
    exact = _is_exact(groups, resamples)
    random = np.random.default_rng(seed)
    swaps = (
        iter([(np.arange(2**groups)[:, None] >> np.arange(groups)) & 1])
        if exact
        else (random.integers(2, size=(count, groups)) for count in _chunks(groups, resamples))
    )
    # The real difference comes first, as the resample that swaps nothing.
    moved = _weighted(systems, chain([np.zeros((1, groups))], (c.astype(float) for c in swaps)))
    totals = {system: counts.sum(1, keepdims=True) for system, counts in systems.items()}
    p_values: dict[str, dict[tuple[str, str], float]] = {name: {} for name in metrics}
    for a, b in combinations(systems, 2) if pairs is None else pairs:
        seeds = math.lcm(len(systems[a]), len(systems[b]))
        gaps: dict[str, Any] = dict.fromkeys(metrics, 0)
        for run in range(seeds):
            of_a, of_b = run % len(systems[a]), run % len(systems[b])
            shift = moved[b][of_b] - moved[a][of_a]
            left, right = totals[a][of_a] + shift, totals[b][of_b] - shift
            for name, metric in metrics.items():
                gaps[name] += score(metric, columns, left) - score(metric, columns, right)
        for name, summed in gaps.items():
            gap = np.abs(summed / seeds)
            as_large = int((gap[1:] >= gap[0] - 1e-9).sum())
            p_values[name][a, b] = (
                as_large / 2**groups if exact else (as_large + 1) / (resamples + 1)
            )
    return p_values
