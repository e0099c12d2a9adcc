"""How far raters agree, on one criterion."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from regbench.human.design.study import Rating, grouped


def krippendorff_alpha(units: Sequence[Sequence[float]]) -> float | None:
    """Compute Krippendorff's alpha for interval data, where a unit is one item's scores."""
    paired = [np.array(unit) for unit in units if len(unit) > 1]
    if not paired or np.ptp(scores := np.concatenate(paired)) == 0:
        return None
    within = sum(len(unit) * unit.var(ddof=1) for unit in paired) / len(scores)
    return float(1 - within / scores.var(ddof=1))


def kendall_w(ratings: Sequence[Rating]) -> float | None:
    """Compute Kendall's W over the raters' rankings of the systems."""
    systems = sorted({rating.system for rating in ratings})
    raters = [
        grouped(by_rater, lambda r: r.system)
        for by_rater in grouped(ratings, lambda r: r.participant).values()
    ]
    complete = [by_system for by_system in raters if len(by_system) == len(systems)]
    if len(complete) < 2:
        return None
    ranks = stats.rankdata(
        [[np.mean([r.score for r in by_system[s]]) for s in systems] for by_system in complete],
        axis=1,
    )
    spread = ranks.var(axis=1).mean()
    return float(ranks.mean(axis=0).var() / spread) if spread else None


def agreement(ratings: Sequence[Rating]) -> str:
    """Describe the agreement by alpha or, if each item has only one rater, by W."""
    units = [
        [r.score for r in of_text]
        for of_text in grouped(ratings, lambda r: (r.item, r.system)).values()
    ]
    if (alpha := krippendorff_alpha(units)) is not None:
        return f"Krippendorff's alpha {alpha:.2f}"
    return "not defined" if (w := kendall_w(ratings)) is None else f"Kendall's W {w:.2f}"
