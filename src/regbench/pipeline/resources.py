"""The memory and time that each job asks for.

The constants are a little over what `results/benchmarks/` showed on the real corpora. The size of a
job's inputs scales them to the corpus, and a neural system's settings scale them to the preset.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple


class Cost(NamedTuple):
    mb: int
    mb_per_input_mb: int
    minutes_per_input_mb: float
    minutes: int = 5


COSTS = {
    "light": Cost(400, 100, 0.2),
    "read": Cost(800, 0, 0),
    "parse": Cost(700, 100, 0.7),
    "ranker": Cost(600, 140, 2.0),
    "neural": Cost(1050, 60, 0.5),
    "llm": Cost(500, 150, 0, minutes=24 * 60),  # the server sets the pace
    "hybrid": Cost(2500, 300, 12.0),  # for DistilRoBERTa
    "plm": Cost(4000, 100, 30.0),  # for T5-small
}
_MINUTES_PER_MB_AND_EPOCH = 1.0  # at hidden size 128, on one core
SECONDS_OF_A_JOB = 2  # what the line of progress expects of one that trains nothing


def priority(cost: str | Cost, gpu: bool) -> int:
    """Rank a job, so that long trainings start first. Among equals, the largest input does."""
    if cost == "llm":  # before those, so that a wrong key or address shows at once
        return 3
    return 2 if gpu else 1 if cost == "ranker" else 0


def memory_mb(cost: str | Cost, input_mb: float, attempt: int) -> int:
    rates = COSTS[cost] if isinstance(cost, str) else cost
    return math.ceil((rates.mb + rates.mb_per_input_mb * input_mb) * attempt)


def _minutes_of_epochs(settings: Mapping[str, Any]) -> float:
    size: float = max(1, settings.get("hidden_size", 128) / 128) ** 1.5
    return float(_MINUTES_PER_MB_AND_EPOCH * settings.get("epochs", 0) * size)


def training_seconds(cost: str | Cost, train_mb: float, settings: Mapping[str, Any]) -> float:
    """Guess a training's real time, which is a part of the time that its job asks for."""
    if not isinstance(cost, str):
        return SECONDS_OF_A_JOB
    minutes_per_mb = COSTS[cost].minutes_per_input_mb / 8 + _minutes_of_epochs(settings) * 2 / 3
    return SECONDS_OF_A_JOB + 60 * minutes_per_mb * train_mb


def minutes(cost: str | Cost, input_mb: float, attempt: int, settings: Mapping[str, Any]) -> int:
    """Return the time that a job asks for. `settings` are those of the system that it trains."""
    rates = COSTS[cost] if isinstance(cost, str) else cost
    training = _minutes_of_epochs(settings)
    return math.ceil((rates.minutes + (rates.minutes_per_input_mb + training) * input_mb) * attempt)
