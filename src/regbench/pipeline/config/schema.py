"""Generates the config schema.

python -m regbench.pipeline.config.schema > workflow/schemas/config.schema.json
"""

import json
from typing import Any

import msgspec

from regbench.pipeline.config.shape import Config
from regbench.systems.base import system_class
from regbench.systems.registry import SYSTEMS


def config_schema() -> dict[str, Any]:
    types = [system_class(entry.target).settings_type for entry in SYSTEMS.values()]
    (root, *settings), definitions = msgspec.json.schema_components([Config, *types])
    for definition in definitions.values():
        definition.pop("required", None)  # a preset, or a user's file, names only what it changes
    by_system = {"$ref": "#/$defs/SettingsBySystem"}
    definitions["SettingsBySystem"] = definitions["Config"]["properties"]["systems"] | {
        "properties": dict(zip(SYSTEMS, settings, strict=True))
    }
    definitions["Config"]["properties"]["systems"] = by_system
    definitions["Corpus"]["properties"]["settings"] = by_system
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}


if __name__ == "__main__":
    print(json.dumps(config_schema(), indent=1))
