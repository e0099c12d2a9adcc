"""What a pretrained model adds to a slot. `hybrid` fills it in, and `ranker` goes without."""

from collections.abc import Mapping
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regbench.systems.ranker.candidates import Candidate


class Reading(NamedTuple):
    vector: NDArray[np.float32] = np.zeros(0, np.float32)
    expected: Mapping[str, float] = {}  # the chance of a lower-cased word at the slot's start
    shows_label: float = nan  # 1 if those chances are for the word before the label
    label_chance: float = nan  # that the slot starts with a word of the label
    article_chance: float = nan  # of "the" before the label, where the label last stood
    proposals: tuple[Candidate, ...] = ()


UNREAD = Reading()
