"""A user's row may have a name that a later release gave to a built-in system. Theirs wins."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from regbench.pipeline.config.layer import Layer
from regbench.pipeline.config.plugins import registered
from regbench.systems.registry import FIXED_NAMES, SYSTEMS


def _part(values: Any, key: str) -> Mapping[str, Any]:
    """Nothing has been validated yet."""
    part = values.get(key) if isinstance(values, Mapping) else None
    return part if isinstance(part, Mapping) else {}


def taken_names(layers: Sequence[Layer]) -> set[str]:
    """By a plugin, an installed package or handed-in predictions."""
    names = set(registered())
    for layer in layers:
        plugins = _part(layer.values, "plugins")
        names |= {name for name, p in plugins.items() if isinstance(p, dict) and p.get("source")}
        for corpus in _part(layer.values, "corpora").values():
            names |= set(_part(corpus, "predictions"))
    return names & set(SYSTEMS) - FIXED_NAMES


def without_systems(layer: Layer, names: Collection[str]) -> Layer:
    """One of our own layers, with these systems neither set nor listed."""

    def pruned(values: dict[str, Any]) -> dict[str, Any]:
        kept = dict(values)
        for key in values.keys() & {"systems", "settings"}:
            if isinstance(values[key], list):
                kept[key] = [name for name in values[key] if name not in names]
            else:
                kept[key] = {name: v for name, v in values[key].items() if name not in names}
        return kept

    corpora = {name: pruned(corpus) for name, corpus in layer.values.get("corpora", {}).items()}
    return replace(layer, values=pruned(layer.values) | {"corpora": corpora})
