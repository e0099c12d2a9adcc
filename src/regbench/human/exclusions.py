"""The exclusion rules of sections 4.2 and 4.3 of Same et al. (2022). Each use of one is logged."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import median, stdev
from typing import TypeVar

from regbench.human.study import HUMAN, Rating, Scale

Key = TypeVar("Key", bound=Hashable)
ORIGINALS = (HUMAN, "original", "corpus")
_LEAST_SPREAD = {"likert": 0.5, "magnitude": 5}


def grouped(ratings: Iterable[Rating], key: Callable[[Rating], Key]) -> dict[Key, list[Rating]]:
    groups: defaultdict[Key, list[Rating]] = defaultdict(list)
    for rating in ratings:
        groups[key(rating)].append(rating)
    return dict(groups)


def _why_excluded(by_rater: Sequence[Rating], scale: Scale) -> str:
    if (
        scale == "likert"
        and sum(r.system.lower() in ORIGINALS and r.score < 2 for r in by_rater) > 3
    ):
        return "gave the human text less than 2 more than three times"
    if len(by_rater) > 1 and stdev(rating.score for rating in by_rater) < _LEAST_SPREAD[scale]:
        return f"scores with a standard deviation below {_LEAST_SPREAD[scale]}"
    return ""


def apply_exclusions(ratings: Sequence[Rating], scale: Scale) -> tuple[list[Rating], list[str]]:
    if scale not in _LEAST_SPREAD:
        return list(ratings), []
    raters = grouped(ratings, lambda rating: rating.participant)
    excluded = {
        name: why for name, by_rater in raters.items() if (why := _why_excluded(by_rater, scale))
    }
    kept = [rating for rating in ratings if rating.participant not in excluded]
    reasons = "".join(f" {name}: {why}." for name, why in sorted(excluded.items()))
    notes = [f"Excluded {len(excluded)} of {len(raters)} raters.{reasons}"]
    if scale == "magnitude":
        outliers = set()
        for of_text in grouped(kept, lambda r: (r.item, r.system, r.criterion)).values():
            scores = [rating.score for rating in of_text]
            reach = 3 * stdev(scores) if len(scores) > 1 else 0
            outliers |= {rating for rating in of_text if abs(rating.score - median(scores)) > reach}
        kept = [rating for rating in kept if rating not in outliers]
        notes.append(
            f"Excluded {len(outliers)} scores more than 3 standard deviations from the median of "
            "their text and criterion."
        )
    return kept, notes
