"""The page on the config, from its schema and the defaults of config.yaml."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from regbench.reference.markdown import code, page, table

Schema = Mapping[str, Any]
Values = Mapping[str, Mapping[str, Any]]  # what config.yaml sets, by the name of who has the keys
_KINDS = {"string": "text", "integer": "whole number", "array": "list", "object": "mapping"}


def _shown(value: object) -> str:
    return "`" + json.dumps(value).replace('"', "") + "`" if value != "" else "none"


def _allowed(schema: Schema) -> list[str]:
    """Say in words which values a key takes."""
    if "anyOf" in schema:
        return [text for option in schema["anyOf"] for text in _allowed(option)]
    if "enum" in schema:
        return [f"`{value}`" for value in schema["enum"]]
    kind: str = schema.get("type", "object")
    if "enum" in schema.get("items", {}):
        return [f"list of {code(schema['items']['enum'])}"]
    return {"null": [], "boolean": ["`true`", "`false`"]}.get(kind, [_KINDS.get(kind, kind)])


def _default(key: str, schema: Schema, values: Values) -> str:
    """Give a key's default, and then the systems that have another."""
    if "$ref" in schema:
        return ""
    holders = defaultdict(list)
    for name, settings in (values or {"": {}}).items():
        known = key in settings or "default" in schema
        holders[_shown(settings.get(key, schema.get("default"))) if known else ""].append(name)
    usual, *others = holders
    return "; ".join([usual, *(f"{value} for {code(holders[value])}" for value in others)])


def _parts(schema: Schema, place: str) -> Iterator[tuple[str, str]]:
    """Yield each definition that a key's value may have, with its place in the config."""
    if "$ref" in schema:
        yield schema["$ref"].rpartition("/")[2], place
    for option in schema.get("anyOf", ()):
        yield from _parts(option, place)
    if isinstance(each := schema.get("additionalProperties"), dict):
        yield from _parts(each, f"{place}.NAME")


def _sections(
    definitions: Schema, name: str, place: str, values: Values, heading: str = ""
) -> Iterator[str]:
    """Yield the table of a definition's keys, and then those of the mappings inside it."""
    keys = definitions[name]["properties"]
    yield heading or f"{'###' if place.startswith('systems.') else '##'} `{place}`"
    yield table(
        ["Key", "Takes", "Default", "Meaning"],
        (
            [f"`{key}`", ", ".join(_allowed(s)), _default(key, s, values), s.get("description", "")]
            for key, s in keys.items()
        ),
    )
    for key, schema in keys.items():
        for part, inside in _parts(schema, f"{place}.{key}".lstrip(".")):
            if part != "SettingsBySystem":
                yield from _sections(definitions, part, inside, {})


def _systems(definitions: Schema, defaults: Values) -> Iterator[str]:
    """Yield a table for each set of systems that have the same settings."""
    sharing = defaultdict(list)
    for system, schema in definitions["SettingsBySystem"]["properties"].items():
        sharing[next(_parts(schema, ""))[0]].append(system)
    for name, systems in (sharing | {"LlmSettings": ["llm"]}).items():
        if definitions[name]["properties"]:
            values = {system: defaults.get(system, {}) for system in systems}
            place = f"systems.{systems[0]}"
            yield from _sections(definitions, name, place, values, f"### {code(systems)}")


def config_page(schema: Schema, defaults: Mapping[str, Any]) -> str:
    definitions = schema["$defs"]
    plain = {key: value for key, value in defaults.items() if not isinstance(value, dict)}
    return page(
        "The config",
        "the comments on the config's fields",
        "These keys go into a `config.yaml` in the folder of the run; "
        "[the guide to running](../guides/running.md#configure) says how it is read. The built-in "
        "corpora and studies have values of their own in regbench's `config.yaml`.",
        *_sections(definitions, "Config", "", {"": plain}, "## The top level"),
        "## `systems.NAME`",
        "A corpus's `settings` override these. A system that is not listed has no settings.",
        *_sections(definitions, "Variant", "systems.NAME", {}, "### A variant"),
        *_systems(definitions, defaults["systems"]),
    )
