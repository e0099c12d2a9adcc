"""From every system's counts to scores, intervals, paired tests and letters."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from regbench.evaluation.letters import holm, letters
from regbench.evaluation.metric import Metric
from regbench.evaluation.resampling import (
    bootstrap_intervals,
    randomisation_tests,
    resamples_for,
    score,
    smallest_p,
)
from regbench.evaluation.results import Comparison, PairTest, Result
from regbench.evaluation.scores import Scores

_MOST_FOR_INTERVALS = 5000  # a percentile needs fewer resamples than a small p does


def best_first(values: Mapping[str, float], lower_is_better: bool = False) -> list[str]:
    return sorted(values, key=values.__getitem__, reverse=not lower_is_better)


def compare(
    systems: Mapping[str, Sequence[Scores]],
    metrics: Mapping[str, Metric],
    alpha: float = 0.05,
    resamples: int | None = None,
    seed: int = 1,
) -> Comparison:
    """Each system has one `Scores` for each of its seeds."""
    first = next(iter(systems.values()))[0]
    pairs = math.comb(len(systems), 2)
    resamples = resamples or resamples_for(pairs, alpha)
    draws = min(resamples, _MOST_FOR_INTERVALS)
    comparison = Comparison(alpha=alpha, resamples=resamples)
    comparison.notes.append(
        f"Intervals and tests resample whole entries or documents ({len(first.groups):,} here), "
        f"{draws:,} and {resamples:,} times. Systems that share a letter do not differ in a "
        f"paired randomisation test at {alpha:g}, Holm-corrected for {pairs} "
        f"pair{'s' * (pairs != 1)}; A is the best."
    )
    for subset in ["all", *sorted(set(first.subsets) - {""})]:
        counts = {
            name: np.array([s.within(subset) for s in runs]) for name, runs in systems.items()
        }
        groups = len(first.within(subset))
        intervals = bootstrap_intervals(counts, first.columns, metrics, draws, seed)
        p_values = randomisation_tests(counts, first.columns, metrics, resamples, seed)
        can_differ = smallest_p(groups, resamples) * pairs <= alpha
        if not can_differ:
            comparison.notes.append(
                f"No letters ({subset}): with {groups} groups, {resamples:,} resamples and "
                f"{len(systems)} systems, no difference could reach {alpha:g}."
            )
        for name, metric in metrics.items():
            by_seed = {s: score(metric, first.columns, c.sum(axis=1)) for s, c in counts.items()}
            values = {system: float(seeds.mean()) for system, seeds in by_seed.items()}
            corrected = holm(p_values[name])
            different = [pair for pair, p in corrected.items() if p <= alpha]
            marks = (
                letters(best_first(values, metric.lower_is_better), different)
                if can_differ and pairs
                else {}
            )
            comparison.results += [
                Result(
                    subset=subset,
                    system=system,
                    metric=name,
                    value=value,
                    sd=float(by_seed[system].std(ddof=1)) if len(by_seed[system]) > 1 else None,
                    ci_low=intervals[system, name][0],
                    ci_high=intervals[system, name][1],
                    letters=marks.get(system, ""),
                )
                for system, value in values.items()
            ]
            comparison.tests += [
                PairTest(
                    subset=subset,
                    metric=name,
                    system=a,
                    other=b,
                    difference=values[a] - values[b],
                    p=p,
                    p_corrected=corrected[a, b],
                )
                for (a, b), p in p_values[name].items()
            ]
    return comparison
