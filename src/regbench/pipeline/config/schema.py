"""Generates the config schema.

python -m regbench.pipeline.config.schema > workflow/schemas/config.schema.json
"""

import json
from collections.abc import Iterator
from typing import Any, get_args

import msgspec

from regbench.pipeline.config.comments import field_comments
from regbench.pipeline.config.shape import Config, Variant
from regbench.systems.base import system_class
from regbench.systems.llm.settings import LlmSettings
from regbench.systems.registry import SYSTEMS


def _structs(kind: Any) -> Iterator[type]:
    """Yield every Struct that a type is made of."""
    parts = get_args(kind)
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        yield kind
        parts = tuple(field.type for field in msgspec.structs.fields(kind))
    for part in parts:
        yield from _structs(part)


def config_schema() -> dict[str, Any]:
    types = [system_class(entry.target).settings_type for entry in SYSTEMS.values()]
    # The rows of llm are checked by `llm_faults`. Their keys are here to be described.
    # Those of a variant are checked by `schema_of_variants`, once its base is known.
    kinds = [Config, LlmSettings, Variant, *types]
    (root, _, _, *settings), definitions = msgspec.json.schema_components(kinds)
    for definition in definitions.values():
        definition.pop("required", None)  # a preset, or a user's file, names only what it changes
    by_system = {"$ref": "#/$defs/SettingsBySystem"}
    definitions["SettingsBySystem"] = definitions["Config"]["properties"]["systems"] | {
        "properties": dict(zip(SYSTEMS, settings, strict=True))
    }
    definitions["Config"]["properties"]["systems"] = by_system
    definitions["Corpus"]["properties"]["settings"] = by_system
    for struct in (struct for kind in kinds for struct in _structs(kind)):
        properties = definitions[struct.__name__]["properties"]
        for key, text in field_comments(struct).items():
            properties[key] = properties[key] | {"description": text}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}


if __name__ == "__main__":
    print(json.dumps(config_schema(), indent=1))
