"""From ratings to means, intervals, tests and letters."""

import random
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

import numpy as np
from scipy import stats

from regbench.evaluation.anova import tukey
from regbench.evaluation.comparison import best_first
from regbench.evaluation.letters import letters
from regbench.evaluation.metric import ratio
from regbench.evaluation.p_values import p_in_words
from regbench.evaluation.resampling import bootstrap_intervals
from regbench.evaluation.results import Comparison, PairTest, Result
from regbench.human.analysis.agreement import agreement
from regbench.human.analysis.exclusions import apply_exclusions
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Pairing, Rating, ScaleName, grouped

ByItem = dict[str, list[float]]  # one system's scores, in the order of the raters' ids
_RESAMPLES = 2000


def analyse(
    ratings: Sequence[Rating], scale: ScaleName, alpha: float, pairing: Pairing, exclusions: bool
) -> tuple[Comparison, list[Rating]]:
    """Compare the systems, and return the findings with the ratings that they rest on."""
    kept, notes = apply_exclusions(ratings, scale) if exclusions else (list(ratings), [])
    comparison = Comparison(alpha=alpha, notes=notes)
    if not kept:
        return comparison, kept
    kind = SCALES[scale]
    by_ranks = kind.analysis.by_ranks
    subsets = sorted({rating.subset for rating in kept} - {""}) if by_ranks else []
    for subset in ["all", *subsets]:
        in_subset = [rating for rating in kept if subset in ("all", rating.subset)]
        for criterion, judged in grouped(in_subset, lambda rating: rating.criterion).items():
            systems = {
                name: _by_item(of_system)
                for name, of_system in grouped(judged, lambda r: r.system).items()
            }
            results = [_mean(subset, name, criterion, scores) for name, scores in systems.items()]
            if by_ranks:
                marks = _signed_rank_letters(comparison, results, systems, pairing)
            else:
                sign = -1 if kind.lower_is_better(criterion) else 1  # A goes to the highest
                samples = {
                    name: sign * np.concatenate(list(s.values())) for name, s in systems.items()
                }
                anova, marks = tukey(samples, alpha, subset, criterion) or (None, {})
                comparison.anovas += [anova] if anova else []
            for result in results:
                result.letters = marks.get(result.system, "")
            comparison.results += results
            if kind.analysis.counts_preferences:
                comparison.results += _preference_counts(criterion, systems)
    test = (
        f"Wilcoxon's signed-rank test paired by {pairing}, with Bonferroni's correction"
        if by_ranks
        else "Tukey's HSD"
    )
    comparison.notes.append(
        f"Systems that share a letter do not differ at {alpha:g} by {test}; A is the best."
    )
    comparison.notes += [
        f"One-way ANOVA for {a.metric.replace('_', ' ')}: F({a.between}, {a.within}) = {a.f:.1f}, "
        f"{p_in_words(a.p, alpha)}."
        for a in comparison.anovas
    ]
    criteria = grouped(kept, lambda rating: rating.criterion).items()
    comparison.notes.append(
        f"Agreement: {'; '.join(f'{name}, {agreement(rated)}' for name, rated in criteria)}."
    )
    return comparison, kept


def _by_item(ratings: Sequence[Rating]) -> ByItem:
    ordered = sorted(ratings, key=lambda rating: (rating.item, rating.participant))
    return {
        item: [r.score for r in of_item]
        for item, of_item in grouped(ordered, lambda r: r.item).items()
    }


def _mean(subset: str, system: str, criterion: str, scores: ByItem) -> Result:
    """Compute a mean, and its interval over items, as one text's ratings are not independent."""
    counts = np.array([[[sum(of_item), len(of_item)] for of_item in scores.values()]])
    mean = {"mean": ratio("sum", "count", 1)}
    low, high = bootstrap_intervals({system: counts}, ["sum", "count"], mean, _RESAMPLES, 1)[
        system, "mean"
    ]
    values = np.concatenate(list(scores.values()))
    sd = float(values.std(ddof=1)) if len(values) > 1 else None
    return Result(
        subset=subset,
        system=system,
        metric=criterion,
        value=fmean(values),
        sd=sd,
        ci_low=low,
        ci_high=high,
    )


def _differences(a: ByItem, b: ByItem, pairing: Pairing) -> list[float]:
    """Subtract one system's scores from another's, paired by item or by rating."""
    shared = [item for item in a if item in b]
    if pairing == "item":
        return [fmean(a[item]) - fmean(b[item]) for item in shared]
    draw, differences = random.Random(1), []
    for item in shared:
        size = min(len(a[item]), len(b[item]))
        left, right = (
            [s[i] for i in sorted(draw.sample(range(len(s)), size))] for s in (a[item], b[item])
        )
        differences += [x - y for x, y in zip(left, right, strict=True)]
    return differences


def signed_rank_p(differences: Sequence[float]) -> float:
    """Return the two-sided p of Wilcoxon's signed-rank test, without the zero differences."""
    # Rounded, so that differences that are equal on paper tie here too.
    nonzero = [value for value in np.round(differences, 9) if value]
    if not nonzero:
        return 1.0
    return float(stats.wilcoxon(nonzero, correction=True, method="asymptotic").pvalue)


def _signed_rank_letters(
    comparison: Comparison, results: Sequence[Result], systems: dict[str, ByItem], pairing: Pairing
) -> dict[str, str]:
    """Add a test of each pair of systems to the comparison, and return the systems' letters."""
    subset, criterion = results[0].subset, results[0].metric
    means = {result.system: result.value or 0.0 for result in results}
    pairs = list(combinations(systems, 2))
    tests = []
    for a, b in pairs:
        p = signed_rank_p(_differences(systems[a], systems[b], pairing))
        tests.append(
            PairTest(
                subset=subset,
                metric=criterion,
                system=a,
                other=b,
                difference=means[a] - means[b],
                p=p,
                p_corrected=min(1.0, p * len(pairs)),
            )
        )
    comparison.tests += tests
    if any(not systems[a].keys() & systems[b].keys() for a, b in pairs):
        comparison.notes.append(
            f"No letters for {criterion} on {subset}: two systems have no item in common."
        )
        return {}
    different = [(test.system, test.other) for test in tests if test.p_corrected < comparison.alpha]
    return letters(best_first(means), different)


def _preference_counts(criterion: str, systems: dict[str, ByItem]) -> list[Result]:
    """Count how often each system was rated above, level with and below the original."""
    return [
        Result(
            system=system,
            metric=f"{criterion}_{name}",
            value=float((np.sign(np.concatenate(list(scores.values()))) == sign).sum()),
        )
        for system, scores in systems.items()
        for name, sign in (("preferred", 1), ("equal", 0), ("dispreferred", -1))
    ]
