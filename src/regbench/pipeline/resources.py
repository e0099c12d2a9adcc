"""The memory and time that each job asks for.

The constants are about twice what `results/benchmarks/` showed on the real corpora. The size of a
job's inputs scales them to the corpus, and a neural system's settings scale them to the preset.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple


class Cost(NamedTuple):
    mb: int
    mb_per_input_mb: int
    minutes_per_input_mb: float


COSTS = {
    "light": Cost(400, 100, 0.2),
    "read": Cost(600, 0, 0),
    "parse": Cost(700, 100, 0.7),
    "ranker": Cost(600, 400, 2.0),
    "neural": Cost(1000, 100, 0.5),
}
_MINUTES_PER_MB_AND_EPOCH = 1.0  # at hidden size 128, on one core
_BASE_MINUTES = 5


def memory_mb(cost: str, input_mb: float, attempt: int) -> int:
    return math.ceil((COSTS[cost].mb + COSTS[cost].mb_per_input_mb * input_mb) * attempt)


def minutes(cost: str, input_mb: float, attempt: int, settings: Mapping[str, Any]) -> int:
    """`settings` are those of the system that is trained, if any is."""
    size: float = max(1, settings.get("hidden_size", 128) / 128) ** 1.5
    training: float = _MINUTES_PER_MB_AND_EPOCH * settings.get("epochs", 0) * size
    return math.ceil(
        (_BASE_MINUTES + (COSTS[cost].minutes_per_input_mb + training) * input_mb) * attempt
    )
