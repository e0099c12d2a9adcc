"""Correcting for many comparisons, and letters for the systems that do not differ."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_letters
from typing import TypeVar

Key = TypeVar("Key")
_LETTERS = ascii_letters.swapcase()


def holm(p_values: Mapping[Key, float]) -> dict[Key, float]:
    """Correct the p-values for their number, by Holm's method."""
    adjusted, highest = {}, 0.0
    for rank, key in enumerate(sorted(p_values, key=p_values.__getitem__)):
        highest = max(highest, min(1.0, p_values[key] * (len(p_values) - rank)))
        adjusted[key] = highest
    return adjusted


def letters(best_first: Sequence[str], different: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Give two systems a common letter exactly if they do not differ (Piepho 2004). A is best."""
    groups = {frozenset(best_first)}
    for a, b in different:
        split = {
            part
            for group in groups
            for part in ((group - {a}, group - {b}) if {a, b} <= group else (group,))
        }
        groups = {group for group in split if not any(group < other for other in split)}
    ordered = sorted(groups, key=lambda group: sorted(map(best_first.index, group)))
    marks = [_LETTERS[n] if n < len(_LETTERS) else f"({n + 1})" for n in range(len(ordered))]
    return {
        system: "".join(mark for mark, group in zip(marks, ordered, strict=True) if system in group)
        for system in best_first
    }
