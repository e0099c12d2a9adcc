"""Sweeps: a system on dev with other values of some settings. An ablation is one too."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from regbench.pipeline.config.variants import LISTS, laid_over
from regbench.storage.files import digest

CONTEXT_LENGTHS = {"context_sentences": [1, 2, 3, 4, 5]}
_SHORT_NAMES = {"context_sentences": "k"}  # as the paper has it
_UNSET = {"train_share": 1, **{key: [] for key in LISTS}}


class Point(NamedTuple):
    run: str  # with the first seed
    values: dict[str, Any]  # of the swept settings, as they were written
    changes: dict[str, Any]  # those that differ from the system's own


class Sweep(NamedTuple):
    table: str
    points: list[Point]
    is_configured: bool = False  # under `sweeps`, so it is a default target and has every seed


def _in_a_name(key: str, value: Any) -> str:
    """Spell a setting for a run's name. What a file's name cannot hold is told by a digest."""
    (value,) = value if isinstance(value, list) and len(value) == 1 else [value]
    text = f"{key}-{value if isinstance(value, str) else json.dumps(value)}"
    if re.fullmatch(r"[a-z0-9_-]{1,50}(\.\d+(e-\d+)?)?", text) and key != "seed":
        return text
    return f"{'_'.join(re.findall('[a-z0-9]+', text.lower()))[:40]}-{digest([key, value])[:6]}"


def points(system: str, grid: Mapping[str, Sequence[Any]], usual: Mapping[str, Any]) -> list[Point]:
    """List every combination of the values. One that changes nothing is the system's own run."""
    usual, found = {**_UNSET, **usual}, []
    for combination in product(*grid.values()):
        values, parts = dict(zip(grid, combination, strict=True)), [system]
        changes: dict[str, Any] = {}
        for key, value in values.items():
            change = {key: [value] if key in LISTS and isinstance(value, str) else value}
            if laid_over(usual, change) != usual:
                changes |= change
                parts.append(_in_a_name(_SHORT_NAMES.get(key, key), value))
        shown = {_SHORT_NAMES.get(key, key): value for key, value in values.items()}
        found.append(Point(".".join(parts), shown, changes))
    return found
