"""What a metric is.

Each is a function of counts that add up, so a subset, a resample and the whole test set are all
scored by the same code.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

Counts = Mapping[str, Any]  # numbers, or arrays with one number for each resample
Formula = Callable[[Counts], Any]


@dataclass(frozen=True)
class Metric:
    formula: Formula
    heading: str  # of its column
    long_name: str = ""  # where no table stands around it
    column_group: int = 0  # the groups stand in this order in a table
    lower_is_better: bool = False
    is_main: bool = False  # it gets a plot, and a matrix of paired tests
    has_tukey_subsets: bool = False  # in GREC's analysis
    for_long_documents: bool = True  # false: table 4 leaves it out
    needs_embedded_slots: bool = False  # without them, it only repeats another metric
    stands_for: str = ""  # the metric whose published figures belong beside this one instead
    decimals: int = 2

    def __call__(self, counts: Counts) -> Any:
        return self.formula(counts)

    def applies_to(self, columns: Iterable[str]) -> bool:
        """Say whether these counts are enough to compute the metric."""
        try:
            self.formula(dict.fromkeys(columns, 1))
        except KeyError:
            return False
        return True

    @property
    def title(self) -> str:
        return f"{self.heading} ↓" if self.lower_is_better else self.heading


def ratio(part: str, whole: str, scale: float = 100) -> Formula:
    return lambda counts: scale * counts[part] / np.maximum(counts[whole], 1)
