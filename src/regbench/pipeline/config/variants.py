"""Variants: rows that take all their settings from a base, and change some of them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from regbench.pipeline.config.shape import Config, Variant
from regbench.systems.registry import SystemEntry

VARIANT_KEYS = Variant.__struct_fields__  # which regbench acts on, so the system is not given them
_ADDED_UP = ("add_features", "without")
LISTS = (*_ADDED_UP, "also_train_on")


def laid_over(settings: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Apply a variant's changes. What it adds or goes without is on top of its base's."""
    summed = {
        key: [*settings[key], *(item for item in changes[key] if item not in settings[key])]
        for key in _ADDED_UP
        if isinstance(settings.get(key), list) and isinstance(changes.get(key), list)
    }
    return {**settings, **changes, **summed}


def _draws_a_share(config: Config, name: str) -> bool:
    """Say whether the variant trains on a share anywhere, which its seed then chooses."""
    places = [config.systems, *(corpus.settings for corpus in config.corpora.values())]
    return any(place.get(name, {}).get("train_share", 1) != 1 for place in places)


def variant_entries(config: Config, known: Mapping[str, SystemEntry]) -> dict[str, SystemEntry]:
    """Describe each variant whose bases lead to a `known` system, with every base before it."""
    entries: dict[str, SystemEntry] = {}
    waiting = {name: values for name, values in config.systems.items() if name not in known}
    while ready := [n for n, v in waiting.items() if str(v.get("base")) in {*known, *entries}]:
        for name in ready:
            values = waiting.pop(name)
            base = {**known, **entries}[str(values["base"])]
            entries[name] = replace(
                base,
                base=str(values["base"]),
                title=str(values.get("title") or name),
                seeded=base.seeded or _draws_a_share(config, name),
                ablations=(),
                has_shortlist=False,
            )
    return entries
