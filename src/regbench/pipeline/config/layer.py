"""One source of settings, such as a file, and errors that name a place in it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from regbench.errors import InputError
from regbench.storage.decoding import read_text
from regbench.storage.yaml_files import parse_yaml

Keys = Sequence[str | int]
_PATTERNS = {
    "^[a-z0-9][a-z0-9_-]*$": "must be of small letters and digits, with - or _ between them",
    "^.+:[A-Za-z_][A-Za-z_0-9]*$": "must name a file and its function, as in features.py:rivals",
}


def as_json(values: Any) -> Any:
    """Return values as a job will get them, so that a key such as 1 becomes text."""
    return json.loads(json.dumps(values, default=str))


@dataclass(frozen=True)
class Layer:
    place: str
    values: dict[str, Any]
    text: str = ""

    @classmethod
    def read(cls, path: Path) -> "Layer":
        return cls.parse(read_text(path), path)

    @classmethod
    def parse(cls, text: str, path: Path) -> "Layer":
        values = parse_yaml(text, path)
        if not isinstance(values, dict | None):
            raise InputError("should hold keys and their values", path, 1)
        return cls(str(path), as_json(values or {}), text)

    def has(self, keys: Keys) -> bool:
        value: Any = self.values
        for key in keys:
            if key not in (range(len(value)) if isinstance(value, list) else value or ()):
                return False
            value = value[key]
        return True

    def error(self, keys: Keys, cause: str) -> InputError:
        node, line = yaml.compose(self.text), None
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                name, node = next((p for p in node.value if p[0].value == key), (None, None))
                line = name.start_mark.line + 1 if name else line
            elif isinstance(node, yaml.SequenceNode) and isinstance(key, int):
                node = node.value[key]
                line = node.start_mark.line + 1
        return InputError(f"{'.'.join(map(str, keys))}: {cause}", self.place, line)

    def validate(self, validator: jsonschema.Draft202012Validator) -> None:
        error = jsonschema.exceptions.best_match(validator.iter_errors(self.values))
        if error is None:
            return
        keys = list(error.absolute_path)
        if error.validator == "additionalProperties":
            known = list(error.schema.get("properties", ()))
            key = next(key for key in error.instance if key not in known)
            raise self.error([*keys, key], f"there is no such key{suggestion(str(key), known)}")
        raise self.error(keys, _cause(error))


def _cause(error: jsonschema.ValidationError) -> str:
    """Say what is wrong with a value, and what is wanted where the validator's words do not."""
    value, wanted = error.instance, str(error.validator_value)
    if fitting := [each for each in error.context or () if each.validator != "type"]:
        return _cause(fitting[0])  # of several kinds of value, the one that was meant
    if error.validator == "pattern" and wanted in _PATTERNS:
        return f"{value!r} {_PATTERNS[wanted]}"
    if wanted == "array" and isinstance(value, str | int | float):
        return f"{error.message}; write a list, as in [{value}]"
    return str(error.message)


def suggestion(name: str, known: Sequence[str]) -> str:
    close = get_close_matches(name, known, n=1) or get_close_matches(name.lower(), known, n=1)
    return f"; did you mean {close[0]}?" if close else f"; choose from {', '.join(known) or 'none'}"
