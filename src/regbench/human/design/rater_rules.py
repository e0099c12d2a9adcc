"""The rules by which Same et al. (2022) leave out a rater, in their sections 4.2 and 4.3."""

from collections.abc import Callable, Sequence
from statistics import stdev

from regbench.human.design.study import HUMAN, Rating

RaterRule = Callable[[Sequence[Rating]], str]  # from one rater's ratings to why they go, or ""
ORIGINALS = (HUMAN, "original", "corpus")


def harsh_on_the_original(by_rater: Sequence[Rating]) -> str:
    """Object to a rater who often gives the human text the lowest score."""
    low = [r for r in by_rater if r.system.lower() in ORIGINALS and r.score < 2]
    return "gave the human text less than 2 more than three times" if len(low) > 3 else ""


def spread_below(least: float) -> RaterRule:
    """Make a rule that objects to a rater whose scores hardly vary."""

    def rule(by_rater: Sequence[Rating]) -> str:
        is_flat = len(by_rater) > 1 and stdev(rating.score for rating in by_rater) < least
        return f"scores with a standard deviation below {least}" if is_flat else ""

    return rule
