"""From every system's counts to scores, intervals, paired tests and letters."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from regbench.evaluation.letters import holm, letters
from regbench.evaluation.metric import Metric
from regbench.evaluation.power import detectable_difference
from regbench.evaluation.resampling import (
    Array,
    Pair,
    bootstrap,
    interval,
    randomisation_tests,
    resamples_for,
    score,
    smallest_p,
)
from regbench.evaluation.results import Comparison, Detectable, PairTest, Result, Seeds
from regbench.evaluation.scores import Scores

_MOST_FOR_INTERVALS = 5000  # a percentile needs fewer resamples than a small p does
DIFFERS = "†"  # in place of letters, where one system is tested against the rest


def best_first(values: Mapping[str, float], lower_is_better: bool = False) -> list[str]:
    return sorted(values, key=values.__getitem__, reverse=not lower_is_better)


def _pairs(systems: Sequence[str], focus: str) -> list[Pair]:
    return [pair for pair in combinations(systems, 2) if not focus or focus in pair]


def _method_note(comparison: Comparison, groups: int, draws: int, pairs: int) -> str:
    test = (
        f"a paired randomisation test at {comparison.alpha:g}, Holm-corrected for {pairs} "
        f"{'pair' if pairs == 1 else 'pairs'}"
    )
    reading = (
        f"Only the pairs with {comparison.focus} are tested: {DIFFERS} marks a system that differs "
        f"from it in {test}."
        if comparison.focus
        else f"Systems that share a letter do not differ in {test}; A is the best."
    )
    return (
        f"Intervals and tests resample whole entries or documents ({groups:,} here), "
        f"{draws:,} and {comparison.resamples:,} times. {reading}"
    )


def _add_metric(
    comparison: Comparison,
    subset: str,
    name: str,
    metric: Metric,
    by_seed: Mapping[str, Array],
    resampled: Mapping[str, Array],
    p_values: Mapping[Pair, float],
    can_differ: bool,
) -> None:
    values = {system: float(seeds.mean()) for system, seeds in by_seed.items()}
    corrected = holm(p_values)
    different = [pair for pair, p in corrected.items() if p <= comparison.alpha]
    marks = {}
    if comparison.focus:
        marks = {s: DIFFERS for pair in different for s in pair if s != comparison.focus}
    elif can_differ and p_values:
        marks = letters(best_first(values, metric.lower_is_better), different)
    for system, value in values.items():
        low, high = interval(resampled[system])
        comparison.results.append(
            Result(
                subset=subset,
                system=system,
                metric=name,
                value=value,
                sd=float(by_seed[system].std(ddof=1)) if len(by_seed[system]) > 1 else None,
                ci_low=low,
                ci_high=high,
                letters=marks.get(system, ""),
            )
        )
    comparison.seeds += [
        Seeds(subset, name, system, seeds.tolist())
        for system, seeds in by_seed.items()
        if len(seeds) > 1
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
        for (a, b), p in p_values.items()
    ]


def compare(
    systems: Mapping[str, Sequence[Scores]],
    metrics: Mapping[str, Metric],
    alpha: float = 0.05,
    resamples: int | None = None,
    seed: int = 1,
    focus: str = "",
) -> Comparison:
    """Score the systems and test their pairs. Each has one `Scores` for each of its seeds.

    If `focus` is one of the systems, only its pairs are tested and corrected for.
    """
    focus = focus if focus in systems else ""
    having = {
        name: [s for s, runs in systems.items() if all(metric.applies_to(r.columns) for r in runs)]
        for name, metric in metrics.items()
    }
    metrics = {name: metric for name, metric in metrics.items() if having[name]}
    columns = sorted({name for runs in systems.values() for run in runs for name in run.columns})
    first, pairs = next(iter(systems.values()))[0], _pairs(list(systems), focus)
    resamples = resamples or resamples_for(len(pairs), alpha)
    draws = min(resamples, _MOST_FOR_INTERVALS)
    comparison = Comparison(alpha=alpha, resamples=resamples, focus=focus)
    comparison.notes.append(_method_note(comparison, len(first.groups), draws, len(pairs)))
    for subset in ["all", *sorted(set(first.subsets) - {""})]:
        counts = {
            name: np.array([run.with_columns(columns).within(subset) for run in runs])
            for name, runs in systems.items()
        }
        groups = len(first.within(subset))
        resampled = bootstrap(counts, columns, metrics, draws, seed)
        p_values = randomisation_tests(counts, columns, metrics, resamples, seed, pairs)
        can_differ = smallest_p(groups, resamples) * len(pairs) <= alpha
        if not can_differ:
            comparison.notes.append(
                f"No letters ({subset}): with {groups} groups, {resamples:,} resamples and "
                f"{len(systems)} systems, no difference could reach {alpha:g}."
            )
        for name, metric in metrics.items():
            by_seed = {s: score(metric, columns, counts[s].sum(axis=1)) for s in having[name]}
            tested = {pair: p_values[name][pair] for pair in _pairs(having[name], focus)}
            _add_metric(
                comparison, subset, name, metric, by_seed, resampled[name], tested, can_differ
            )
            if can_differ and tested:
                size = detectable_difference(resampled[name], list(tested), groups, alpha)
                comparison.detectable.append(Detectable(subset, name, size))
    return comparison
