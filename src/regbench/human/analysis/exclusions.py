"""Applying a scale's exclusion rules. Each use of one is logged."""

from collections.abc import Sequence

from regbench.human.design.rater_rules import grouped, outliers
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Rating, ScaleName


def broken_rules(ratings: Sequence[Rating], scale: ScaleName) -> dict[str, str]:
    """The first rule that each rater breaks, for those who break one."""
    broken: dict[str, str] = {}
    for name, by_rater in grouped(ratings, lambda rating: rating.participant).items():
        for rule in SCALES[scale].rater_rules:
            if why := rule(by_rater):
                broken.setdefault(name, why)
    return broken


def apply_exclusions(ratings: Sequence[Rating], scale: ScaleName) -> tuple[list[Rating], list[str]]:
    excluded, notes = broken_rules(ratings, scale), []
    kept = [rating for rating in ratings if rating.participant not in excluded]
    if SCALES[scale].rater_rules:
        raters = len({rating.participant for rating in ratings})
        reasons = "".join(f" {name}: {why}." for name, why in sorted(excluded.items()))
        notes.append(f"Excluded {len(excluded)} of {raters} raters.{reasons}")
    if SCALES[scale].drops_outliers:
        distant = outliers(kept)
        kept = [rating for rating in kept if rating not in distant]
        notes.append(
            f"Excluded {len(distant)} scores more than 3 standard deviations from the median of "
            "their text and criterion."
        )
    return kept, notes
