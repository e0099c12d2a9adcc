"""Whether a new run's score differs from the stored runs' by more than chance would make it."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

import scipy

_LEVEL = 0.01


def chance_interval(
    stored: Sequence[float], new_seeds: int, systems: int, tolerance: float
) -> tuple[float, float]:
    """Return the range in which the mean of `new_seeds` further seeds is expected to lie.

    It is Student's 99% prediction interval, with Bonferroni's correction for `systems`. Where the
    stored scores have no spread to go by, it is `tolerance` on each side.
    """
    count, half = len(stored), tolerance
    if len(set(stored)) > 1:
        t = float(scipy.special.stdtrit(count - 1, 1 - _LEVEL / (2 * systems)))
        half = t * stdev(stored) * math.sqrt(1 / new_seeds + 1 / count)
    return fmean(stored) - half, fmean(stored) + half
