"""Single scores that would wreck a mean, on the scales that have no upper end."""

from collections.abc import Callable, Sequence
from statistics import median, median_low, stdev

from regbench.human.design.scales import Scale
from regbench.human.design.study import Rating, grouped

_DEVIATIONS = 3
# One extreme score among n lies about the root of n deviations from the median, however large.
_ENOUGH_SCORES = _DEVIATIONS**2 + 1
_TIMES_THE_MEDIAN = 5  # so that a digit too many is caught, as in 600 for 60
_PEERS: tuple[Callable[[Rating], tuple[str, ...]], ...] = (
    lambda rating: (rating.criterion, rating.system, rating.item),
    lambda rating: (rating.criterion, rating.system),
    lambda rating: (rating.criterion,),
)


def _far_from_median(of_item: Sequence[Rating]) -> list[Rating]:
    """Find one item's outliers by the rule of Same et al. (2022), section 4.3."""
    scores = [rating.score for rating in of_item]
    middle, reach = median(scores), _DEVIATIONS * stdev(scores) if len(scores) > 1 else 0
    return [rating for rating in of_item if abs(rating.score - middle) > reach]


def _extremely_high(ratings: Sequence[Rating]) -> set[Rating]:
    """Find the scores that dwarf the medians of their item, their system and their criterion.

    No single score can raise a lower median of two or more, so this works with any number of
    raters. The highest of the three medians counts, which spares a usual score for a bad text.
    """
    typical = dict.fromkeys(ratings, 0.0)
    for peers_of in _PEERS:
        for peers in grouped(ratings, peers_of).values():
            middle = median_low(rating.score for rating in peers) if len(peers) > 1 else 0
            typical |= {rating: max(typical[rating], middle) for rating in peers}
    return {rating for rating in ratings if 0 < _TIMES_THE_MEDIAN * typical[rating] <= rating.score}


def without_outliers(ratings: list[Rating], scale: Scale) -> tuple[list[Rating], list[str]]:
    """Return the ratings that are no outliers, and a note on what each rule did."""
    notes = []
    if scale.drops_distant_scores:
        items = grouped(ratings, _PEERS[0]).values()
        distant = {rating for of_item in items for rating in _far_from_median(of_item)}
        ratings = [rating for rating in ratings if rating not in distant]
        notes.append(
            f"Excluded {len(distant)} scores more than {_DEVIATIONS} standard deviations from the "
            "median of their text and criterion."
        )
        if few := sum(len(of_item) < _ENOUGH_SCORES for of_item in items):
            notes[-1] += (
                f" That rule needs {_ENOUGH_SCORES} scores to catch an extreme one, and {few} of "
                f"the {len(items)} sets of scores have fewer."
            )
    if unbounded := [rating for rating in ratings if scale.is_unbounded(rating.criterion)]:
        extreme = _extremely_high(unbounded)
        ratings = [rating for rating in ratings if rating not in extreme]
        highest = f"; the highest was {max(r.score for r in extreme):,.0f}" if extreme else ""
        notes.append(
            f"Excluded {len(extreme)} {'further ' if notes else ''}scores of at least "
            f"{_TIMES_THE_MEDIAN} times the median of their text, of their system and of all "
            f"systems{highest}."
        )
    return ratings, notes
