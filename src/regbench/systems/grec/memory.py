"""Memory-based learning as in TiMBL: weighted overlap, and a vote of the nearest examples."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

_NEIGHBOURS = (1, 3, 7, 15, 25, 45)
Example = tuple[list[str], str]


def _entropy(values: Sequence[object]) -> float:
    shares = np.array(list(Counter(values).values())) / len(values)
    return float(-(shares * np.log2(shares)).sum())


def _weightings(examples: Sequence[Example]) -> list[list[float]]:
    """Weigh the features in three ways: by gain ratio, by information gain, and equally."""
    labels = [label for _, label in examples]
    columns = list(zip(*(row for row, _ in examples), strict=True))
    gains = [
        _entropy(labels) + _entropy(column) - _entropy(list(zip(column, labels, strict=True)))
        for column in columns
    ]
    ratios = [gain / (_entropy(column) or 1) for gain, column in zip(gains, columns, strict=True)]
    return [ratios, gains, [1.0] * len(columns)]


class Memory(Struct, dict=True):
    examples: list[Example]
    weights: list[float]
    neighbours: int

    @classmethod
    def fit(cls, train: Sequence[Example], dev: Sequence[Example]) -> "Memory":
        """Choose the weighting and the number of neighbours that do best on dev."""
        memories = [cls(list(train), weights, max(_NEIGHBOURS)) for weights in _weightings(train)]
        nearest = [[memory._nearest(row) for row, _ in dev] for memory in memories]

        def correct(choice: tuple[int, int]) -> int:
            votes = (
                Counter(labels[: choice[1]]).most_common(1)[0][0] for labels in nearest[choice[0]]
            )
            return sum(vote == label for vote, (_, label) in zip(votes, dev, strict=True))

        best, neighbours = max(product(range(len(memories)), _NEIGHBOURS), key=correct)
        return replace(memories[best], neighbours=neighbours)

    @cached_property
    def _encoded(self) -> tuple[dict[str, int], Any]:
        codes: dict[str, int] = {}
        rows = [[codes.setdefault(value, len(codes)) for value in row] for row, _ in self.examples]
        return codes, np.array(rows)

    def _nearest(self, row: Sequence[str]) -> list[str]:
        codes, matrix = self._encoded
        distances = (matrix != [codes.get(value, -1) for value in row]) @ np.array(self.weights)
        order = np.argsort(distances.round(9), kind="stable")[: self.neighbours]
        return [self.examples[index][1] for index in order]

    def votes(self, row: Sequence[str]) -> dict[str, float]:
        return dict(Counter(self._nearest(row)))
