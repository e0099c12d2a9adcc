"""From every system's counts to scores, intervals, paired tests and letters."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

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
from regbench.evaluation.seeds import widened, with_seeds

_MOST_FOR_INTERVALS = 5000  # a percentile needs fewer resamples than a small p does
DIFFERS = "†"  # in place of letters, where one system is tested against the rest


def best_first(values: Mapping[str, float], lower_is_better: bool = False) -> list[str]:
    return sorted(values, key=values.__getitem__, reverse=not lower_is_better)


def _pairs(systems: Sequence[str], focus: str) -> list[Pair]:
    return [pair for pair in combinations(systems, 2) if not focus or focus in pair]


def _method_note(comparison: Comparison, groups: int, draws: int, pairs: int, focus: str) -> str:
    test = (
        f"a paired randomisation test at {comparison.alpha:g}, Holm-corrected for {pairs} "
        f"{'pair' if pairs == 1 else 'pairs'}"
    )
    reading = (
        f"Only the pairs with {focus} are tested: {DIFFERS} marks a system that differs from it "
        f"in {test}."
        if comparison.focus
        else f"Systems that share a letter do not differ in {test}; A is the best."
    )
    units = "topics, each with all texts about one entity" if comparison.by_topic else "documents"
    seeds = (
        " Where a system has several seeds, its intervals cover their spread too, and a "
        "difference must also pass a t test on the variance of both data and seeds."
    )
    return (
        f"Intervals and tests resample whole {units} ({groups:,} here), {draws:,} and "
        f"{comparison.resamples:,} times. {reading}{seeds if comparison.seeds else ''}"
    )


def _add_metric(
    comparison: Comparison,
    subset: str,
    name: str,
    metric: Metric,
    by_seed: Mapping[str, Array],
    resampled: Mapping[str, Array],
    on_data: Mapping[Pair, float],
    groups: int,
    can_differ: bool,
) -> None:
    """Add one metric's results on one subset. `on_data` has each pair's randomisation test."""
    values = {system: float(seeds.mean()) for system, seeds in by_seed.items()}
    ranking, freedom = best_first(values, metric.lower_is_better), max(groups - 1, 1)
    variances, errors, p_values = {}, {}, {}
    for (a, b), p in on_data.items():
        variances[a, b] = float(np.var(resampled[a] - resampled[b])) * groups / freedom
        errors[a, b] = error = with_seeds(variances[a, b], freedom, [by_seed[a], by_seed[b]])
        p_values[a, b] = max(p, error.p(values[a] - values[b])) if error else p
    corrected = holm(p_values)
    different = [pair for pair, p in corrected.items() if p <= comparison.alpha]
    undecided = set(p_values) - set(different)
    for a, b in pairwise(ranking) if can_differ else ():
        pair = (a, b) if (a, b) in p_values else (b, a)
        if pair in undecided and variances[pair] > 1e-18:
            level = comparison.alpha / len(undecided)  # at which Holm's correction stopped
            size = detectable_difference(math.sqrt(variances[pair]), groups, level, errors[pair])
            comparison.detectable.append(Detectable(subset, name, a, b, size))
            break
    marks = {}
    if comparison.focus:
        marks = {s: DIFFERS for pair in different for s in pair if s != comparison.focus}
    elif can_differ and p_values:
        marks = letters(ranking, different)
    for system, value in values.items():
        low, high = widened(interval(resampled[system]), by_seed[system])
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
    titles: Mapping[str, str] | None = None,
) -> Comparison:
    """Score the systems on the metrics that their counts allow, with intervals and paired tests.

    Each system has one `Scores` for each of its seeds.
    If `focus` is one of the systems, only its pairs are tested and corrected for.
    The notes call a system by its title, if `titles` has one.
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
    comparison = Comparison(
        alpha=alpha, resamples=resamples, focus=focus, by_topic=bool(first.topics)
    )
    for subset in ["all", *sorted(set(first.subsets) - {""})]:
        counts = {
            name: np.array([run.with_columns(columns).by_unit(subset) for run in runs])
            for name, runs in systems.items()
        }
        groups = len(first.by_unit(subset))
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
                comparison,
                subset,
                name,
                metric,
                by_seed,
                resampled[name],
                tested,
                groups,
                can_differ,
            )
    units, focus_title = len(first.by_unit("all")), (titles or {}).get(focus, focus)
    comparison.notes.insert(0, _method_note(comparison, units, draws, len(pairs), focus_title))
    return comparison
