"""A user's row may have the name of a built-in system, which then gives way everywhere."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from regbench.pipeline.config.layer import Layer
from regbench.pipeline.config.plugins import registered
from regbench.systems.registry import SYSTEMS


def _part(values: Any, key: str) -> Mapping[str, Any]:
    """Return a mapping inside values that have not been validated yet, or an empty one."""
    part = values.get(key) if isinstance(values, Mapping) else None
    return part if isinstance(part, Mapping) else {}


def taken_names(layers: Sequence[Layer]) -> set[str]:
    """Return the built-in system names that the user has given to a row of their own."""
    names = set(registered())
    for layer in layers:
        plugins = _part(layer.values, "plugins")
        names |= {name for name, p in plugins.items() if isinstance(p, dict) and p.get("source")}
        for corpus in _part(layer.values, "corpora").values():
            names |= set(_part(corpus, "predictions"))
    return names & set(SYSTEMS)


def without_systems(layer: Layer, names: Collection[str]) -> Layer:
    """Return one of our own layers, with these systems neither set nor listed."""

    def pruned(values: dict[str, Any]) -> dict[str, Any]:
        kept = dict(values)
        for key in values.keys() & {"systems", "settings", "transfer"}:
            if isinstance(values[key], list):
                kept[key] = [name for name in values[key] if name not in names]
            else:
                kept[key] = {name: v for name, v in values[key].items() if name not in names}
        return kept

    corpora = {name: pruned(corpus) for name, corpus in layer.values.get("corpora", {}).items()}
    return replace(layer, values=pruned(layer.values) | {"corpora": corpora})
