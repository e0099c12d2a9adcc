"""The analysis of Belz et al. (2010): one-way ANOVA, Tukey's HSD, and Pearson correlations.

The chapter does not name the unit of its tests on scores. Here an observation is one system's share
of matches on one text, and the system is the only factor. That test is not paired, so it has a
table of its own.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

import numpy as np
import scipy  # which loads the slow scipy.stats only when it is used
from numpy.typing import ArrayLike

from regbench.evaluation.letters import letters
from regbench.evaluation.metric import Metric
from regbench.evaluation.resampling import Array, score
from regbench.evaluation.results import Anova, Comparison, Correlation, Result
from regbench.evaluation.scores import Scores


@cache
def _critical_range(alpha: float, groups: int, freedom: int) -> float:
    return float(scipy.stats.studentized_range.ppf(1 - alpha, groups, freedom))


def tukey(
    samples: Mapping[str, ArrayLike], alpha: float, subset: str, metric: str
) -> tuple[Anova, dict[str, str]] | None:
    """Return the F test and Tukey's subsets as letters, or none if no system's values vary."""
    values = {name: np.asarray(sample, dtype=float) for name, sample in samples.items()}
    freedom = sum(map(len, values.values())) - len(values)
    within = sum(((sample - sample.mean()) ** 2).sum() for sample in values.values())
    if len(values) < 2 or freedom < 2 or within < 1e-12:
        return None
    # One critical value serves all pairs; scipy's tukey_hsd integrates anew for each of them.
    critical = _critical_range(alpha, len(values), freedom)
    different = [
        (a, b)
        for (a, x), (b, y) in combinations(values.items(), 2)
        if abs(x.mean() - y.mean())
        > critical * np.sqrt(within / freedom * (1 / len(x) + 1 / len(y)) / 2)
    ]
    test = scipy.stats.f_oneway(*values.values())
    anova = Anova(
        subset, metric, float(test.statistic), len(values) - 1, freedom, float(test.pvalue)
    )
    return anova, letters(sorted(values, key=lambda name: -values[name].mean()), different)


def correlation(
    metric: str, other: str, x: Sequence[float], y: Sequence[float]
) -> Correlation | None:
    if len(x) < 3 or np.ptp(x) < 1e-9 or np.ptp(y) < 1e-9:
        return None
    pearson = scipy.stats.pearsonr(x, y)
    return Correlation(metric, other, float(pearson.statistic), float(pearson.pvalue))


def add_tukey(
    comparison: Comparison, by_text: Mapping[str, Array], subset: str, metric: str
) -> None:
    """Add the ANOVA of each system's scores on single texts, and Tukey's subsets."""
    if tested := tukey(by_text, comparison.alpha, subset, metric):
        anova, marks = tested
        comparison.anovas.append(anova)
        comparison.tukey += [
            Result(subset=subset, system=s, metric=metric, value=float(v.mean()), letters=marks[s])
            for s, v in by_text.items()
        ]


def add_grec_analysis(
    comparison: Comparison, systems: Mapping[str, Sequence[Scores]], metrics: Mapping[str, Metric]
) -> None:
    """Add Tukey's subsets of each text's share of matches, and the measures' correlations."""
    scored = {(result.metric, result.system) for result in comparison.results}
    for subset in dict.fromkeys(result.subset for result in comparison.results):
        for name in (name for name in metrics if metrics[name].has_tukey_subsets):
            by_text = {
                system: np.mean(
                    [score(metrics[name], r.columns, r.within(subset)) for r in runs], 0
                )
                for system, runs in systems.items()
                if (name, system) in scored
            }
            add_tukey(comparison, by_text, subset, name)
    values = {(r.metric, r.system): r.value or 0.0 for r in comparison.results if r.subset == "all"}
    for a, b in combinations(metrics, 2):
        both = [system for system in systems if (a, system) in values and (b, system) in values]
        if pearson := correlation(a, b, *([values[m, s] for s in both] for m in (a, b))):
            comparison.correlations.append(pearson)
