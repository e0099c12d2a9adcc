"""A built-in system's whole settings, read from the config's schema so that it is not imported."""

from collections.abc import Mapping
from typing import Any

_INCIDENTAL = ("checkpoint_seconds",)  # they change no prediction


def default_settings(schema: Mapping[str, Any], system: str) -> dict[str, Any]:
    """Return the values that a system's class has for the settings that a config leaves out."""
    definitions = schema["$defs"]
    name = definitions["SettingsBySystem"]["properties"][system]["$ref"].rpartition("/")[2]
    return {key: field.get("default") for key, field in definitions[name]["properties"].items()}


def settings_difference(
    recorded: Mapping[str, Any], today: Mapping[str, Any], defaults: Mapping[str, Any]
) -> str:
    """Name the settings that are not as recorded. One that is newer was at its default then."""
    before = {**defaults, **recorded}
    return ", ".join(
        f"{key} is {value} and not {before.get(key)}"
        for key, value in {**defaults, **today}.items()
        if value != before.get(key) and key not in _INCIDENTAL
    )
