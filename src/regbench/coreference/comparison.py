"""What a comparison of systems says of `cra` beyond its value, interval and paired tests."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from regbench.coreference.scoring import ChainScores
from regbench.evaluation.anova import add_tukey
from regbench.evaluation.coreference import CRA, CRA_COLUMNS
from regbench.evaluation.results import Comparison, ResolverScore
from regbench.evaluation.scores import Scores
from regbench.systems.runs import system_of


def _runs_by_system(scores: ChainScores) -> dict[str, list[str]]:
    systems: dict[str, list[str]] = {}
    for run in filter(scores.texts, scores.runs):
        systems.setdefault(system_of(run), []).append(run)
    return systems


def resolver_scores(scores: ChainScores) -> list[ResolverScore]:
    """List each system's score by resolver and metric, averaged over its seeds."""
    rows = []
    for system, runs in _runs_by_system(scores).items():
        by_seed = [scores.by_resolver(run) for run in runs]
        rows += [
            ResolverScore(system, *key, fmean(seed[key] for seed in by_seed), scores.texts(runs[0]))
            for key in by_seed[0]
        ]
    return rows


def add_tukey_subsets(comparison: Comparison, systems: Mapping[str, Sequence[Scores]]) -> None:
    """Add Tukey's test of `cra` to a comparison, on the texts that have something to resolve."""
    results = [r for r in comparison.results if (r.metric, r.subset) == (CRA, "all")]
    by_text = {}
    for result in results:
        runs = systems[result.system]
        sums = [run.counts[:, list(map(run.columns.index, CRA_COLUMNS))] for run in runs]
        totals, texts = np.sum(sums, axis=0).T
        by_text[result.system] = totals[texts > 0] / texts[texts > 0]
    add_tukey(comparison, by_text, "all", CRA)
