"""Reading the config: the defaults, the user's file, the preset, then the command line."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import jsonschema
import msgspec
import yaml

from regbench.errors import InputError
from regbench.pipeline.config import Config
from regbench.pipeline.plugins import plugins
from regbench.storage.decoding import read_text
from regbench.systems.registry import SYSTEMS

BUILT_IN_CORPORA = ["webnlg", "gum", "wsj", "grec-msr", "grec-neg"]
_PATHS = ("path", "train", "dev", "test", "entities", "paragraphs")
_TABLE_NAMES = (
    r"table\d|significance|corpora|downloads|logs|plots|tables|.*-(errors|human|ablation)"
)
Keys = Sequence[str | int]


class _Loader(yaml.SafeLoader):
    """Also reads 1e-3 as a number, and refuses a key that is given twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str) and key.value in seen:
                problem = f"the key {key.value} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^\d+(\.\d*)?[eE][-+]?\d+$"), list("0123456789")
)


@dataclass(frozen=True)
class Layer:
    place: str
    values: dict[str, Any]
    text: str = ""

    @classmethod
    def read(cls, path: Path) -> "Layer":
        text = read_text(path)
        try:
            values = yaml.load(text, _Loader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            raise InputError(f"is not valid YAML: {error.problem}", path, line) from None
        except yaml.YAMLError as error:
            raise InputError(f"is not valid YAML: {error}", path) from None
        if not isinstance(values, dict | None):
            raise InputError("should hold keys and their values", path, 1)
        return cls(str(path), values or {}, text)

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
            raise self.error([*keys, key], f"there is no such key{_suggestion(str(key), known)}")
        raise self.error(keys, error.message)


def _suggestion(name: str, known: Sequence[str]) -> str:
    close = get_close_matches(name, known, n=1)
    return f"; did you mean {close[0]}?" if close else f"; choose from {', '.join(known) or 'none'}"


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = merged(result[key], value) if both else value
    return result


def _typed(value: Any) -> Any:
    """Snakemake leaves the values inside a nested --config as strings."""
    if isinstance(value, Mapping):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, str) and re.fullmatch(r"(?i)true|false|null|-?[\d.]+(e-?\d+)?", value):
        return yaml.load(value, _Loader)
    return value


def load_config(home: Path, files: Sequence[Path], overrides: Mapping[str, Any]) -> Config:
    """`home` holds the Snakefile; `files` and `overrides` are --configfile and --config."""
    layers = [Layer.read(home / "config.yaml")]
    if Path("config.yaml").exists() and not Path("config.yaml").samefile(home / "config.yaml"):
        layers.append(Layer.read(Path("config.yaml")))
    given = [Layer.read(Path(file)) for file in files]
    given.append(Layer("--config", _typed(overrides)))
    schema = json.loads((home / "workflow/schemas/config.schema.json").read_text())
    for layer in layers + given:
        layer.validate(jsonschema.Draft202012Validator(schema))
    presets = [layer.values["preset"] for layer in layers + given if "preset" in layer.values]
    if presets and presets[-1] != "default":
        path = home / f"workflow/presets/{presets[-1]}.yaml"
        sample = json.dumps(str(home / "workflow/sample"), ensure_ascii=False)[1:-1]
        text = read_text(path).replace("{sample}", sample)
        layers.append(Layer(str(path), yaml.load(text, _Loader), text))
    layers += given

    values: dict[str, Any] = {}
    for layer in layers:
        values = merged(values, layer.values)
    values["mirror"] = os.environ.get("REGBENCH_MIRROR") or values.get("mirror")
    try:
        config = msgspec.convert(values, Config)
    except msgspec.ValidationError as error:
        raise InputError(str(error), "the config") from None
    for keys, cause in _faults(config):
        layer = next((layer for layer in reversed(layers) if layer.has(keys)), layers[-1])
        raise layer.error(keys, cause)
    return config


def _faults(config: Config) -> list[tuple[Keys, str]]:
    """What the schema cannot check: names that must be known, and paths that must exist."""
    known = [*SYSTEMS, *plugins(config)]
    names: list[tuple[Keys, str]] = [(["systems", name], name) for name in config.systems]
    paths: list[tuple[Keys, str | None]] = []
    faults: list[tuple[Keys, str]] = []
    for title, corpus in config.corpora.items():
        place = ["corpora", title]
        names += [([*place, "settings", name], name) for name in corpus.settings]
        names += [([*place, "systems", n], name) for n, name in enumerate(corpus.systems)]
        if corpus.enabled:
            paths += [([*place, key], getattr(corpus, key)) for key in _PATHS]
            for name in corpus.predictions:
                keys = [*place, "predictions", name]
                paths += [(keys, file) for file in corpus.handed_in(name)]
                if name in known:
                    faults.append((keys, "a system has this name already; choose another"))
            if re.fullmatch(_TABLE_NAMES, title):
                faults.append((place, "a table has this name already; choose another"))
            own_data = corpus.path or (corpus.train and corpus.dev and corpus.test)
            if not (corpus.systems or corpus.predictions) or (
                title not in BUILT_IN_CORPORA and not own_data
            ):
                hint = _suggestion(title, BUILT_IN_CORPORA) if title not in BUILT_IN_CORPORA else ""
                faults.append((place, f"a corpus needs a path and a list of systems{hint}"))
    for name, plugin in config.plugins.items():
        module = plugin.source.rpartition(":")[0]
        paths += [(["plugins", name, "env"], plugin.env)]
        paths += [(["plugins", name, "source"], module if module.endswith(".py") else None)]
        if name in SYSTEMS:
            faults.append((["plugins", name], "a system has this name already; choose another"))
    for title, design in config.studies.items():
        paths += [(["studies", title, "ratings"], file) for file in design.ratings]
        if design.corpus not in config.corpora:
            cause = (
                "there is no corpus "
                f"{design.corpus}{_suggestion(design.corpus, list(config.corpora))}"
            )
            faults.append((["studies", title, "corpus"], cause))
    if len(set(config.seeds)) < len(config.seeds):
        faults.append((["seeds"], "a seed is given twice"))
    faults += [
        (keys, f"there is no system {name}{_suggestion(name, known)}")
        for keys, name in names
        if name not in known
    ]
    return faults + [
        (keys, f"{path} does not exist")
        for keys, path in paths
        if path and not Path(path).expanduser().exists()
    ]
