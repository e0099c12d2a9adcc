"""Reading the config: the defaults, the user's file, the preset, then the command line."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import jsonschema
import msgspec
from msgspec.structs import replace

from regbench.corpora.catalogue import CORPORA, known_corpus
from regbench.corpora.formats.registry import FORMATS
from regbench.errors import InputError
from regbench.pipeline.config.faults import first_fault
from regbench.pipeline.config.layer import Layer, as_json
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.shape import Config, Corpus
from regbench.pipeline.config.taken_names import taken_names, without_systems
from regbench.pipeline.config.variant_faults import schema_of_variants
from regbench.storage.decoding import read_text
from regbench.storage.yaml_files import parse_yaml
from regbench.systems.registry import SYSTEMS

# A built-in corpus in another format is other files, which these of its settings do not fit.
_OF_ITS_OWN_FILES = ("split", "singletons", "published")


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Lay changes over a mapping, key by key. A list is replaced whole."""
    result = dict(base)
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = merged(result[key], value) if both else value
    return result


def _typed(value: Any) -> Any:
    """Parse the values inside a nested --config, which Snakemake leaves as strings."""
    if isinstance(value, Mapping):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, str) and re.fullmatch(r"(?i)true|false|null|-?[\d.]+(e-?\d+)?", value):
        return parse_yaml(value, "--config")
    return value


def _with_test_folder(name: str, corpus: Corpus) -> Corpus:
    """Test a user's GREC corpus on its folder `test`. GREC's own have no answers there."""
    is_users = not known_corpus(name).has_published_splits
    if FORMATS[corpus.format].tests_on_official_dev and is_users and corpus.path:
        folder = Path(corpus.path, "test").expanduser()
        if folder.is_dir() and not (corpus.test or corpus.split):
            return replace(corpus, test=str(folder))
    return corpus


def _has_folds(corpus: Mapping[str, Any]) -> bool:
    return bool((corpus.get("split") or {}).get("folds"))


def _without_published_systems(config: Config) -> Config:
    """Take each published row off the list of systems, since nothing runs for it."""

    def listed(corpus: Corpus) -> list[str]:
        return [s for s in corpus.systems if s not in corpus.published or s in config.plugins]

    corpora = {name: replace(c, systems=listed(c)) for name, c in config.corpora.items()}
    return replace(config, corpora=corpora)


def _fitted_defaults(defaults: Layer, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Return regbench's defaults, less those that what the user has `chosen` rules out."""
    is_tuning = chosen.get("evaluation", {}).get("split") == "dev"
    corpora = {}
    for name, corpus in defaults.values["corpora"].items():
        changes = chosen.get("corpora", {}).get(name, {})
        if changes.get("format", corpus.get("format")) != corpus.get("format") and name in CORPORA:
            corpus = {key: value for key, value in corpus.items() if key not in _OF_ITS_OWN_FILES}
        if is_tuning and _has_folds(corpus) and _has_folds(merged(corpus, changes)):
            corpus = corpus | {"enabled": False}  # it has no dev set
        corpora[name] = corpus
    return defaults.values | {"corpora": corpora}


def _with_only(config: Config) -> Config:
    """Enable the corpora that `only` names, and no others."""
    if (only := config.only) is None:
        return config
    names = [only] if isinstance(only, str) else list(only)
    corpora = {name: replace(c, enabled=name in names) for name, c in config.corpora.items()}
    return replace(config, corpora=corpora, only=names)


def _with_variants(project: Project) -> Config:
    """List each of the user's variants wherever its base runs, unless a corpus lists it."""
    corpora = dict(project.config.corpora)
    listed = {system for corpus in corpora.values() for system in corpus.systems}
    for name, entry in project.systems.items():
        if entry.base and name not in listed and name not in SYSTEMS:
            for title, corpus in corpora.items():
                if entry.base in corpus.systems:
                    corpora[title] = replace(corpus, systems=[*corpus.systems, name])
    return replace(project.config, corpora=corpora)


def _defaults(home: Path) -> Layer:
    """Return regbench's config.yaml, laid over the settings of the built-in corpora."""
    layer = Layer.read(home / "config.yaml")
    built_in = {"corpora": {name: corpus.settings() for name, corpus in CORPORA.items()}}
    return Layer(layer.place, merged(built_in, layer.values), layer.text)


def _preset(home: Path, name: str) -> Layer:
    """Read a preset. The sample downloads nothing, so it disables the corpora that it omits."""
    path = home / f"workflow/presets/{name}.yaml"
    sample = json.dumps(str(home / "workflow/sample"), ensure_ascii=False)[1:-1]
    layer = Layer.parse(read_text(path).replace("{sample}", sample), path)
    if name != "sample":
        return layer
    omitted = {c: {"enabled": False} for c in CORPORA if c not in layer.values["corpora"]}
    return Layer(layer.place, merged(layer.values, {"corpora": omitted}), layer.text)


def check_file_name(home: Path, named: Sequence[Path]) -> None:
    """Refuse a config that would be passed over for its name. The `named` files are read anyway."""
    read = [path for path in (Path("config.yaml"), *named) if path.exists()]
    likely = [p for p in Path().iterdir() if re.fullmatch(r"(?i)config(\.ya?ml)+(\.txt)?", p.name)]
    if all(path.samefile(home / "config.yaml") for path in read):
        likely += Path().glob("config/config.y*ml")
    for path in sorted(likely):
        if path.is_file() and not any(map(path.samefile, read)):
            cause = "is not read; put its settings into config.yaml, or name it after --configfile"
            raise InputError(cause, path)


def load_config(
    home: Path, files: Sequence[Path], overrides: Mapping[str, Any], as_module: bool = False
) -> Config:
    """Read and check the config. `files` and `overrides` are --configfile and --config.

    `home` holds the Snakefile. For a module, `overrides` is its `config:`, and a config.yaml in
    the working folder is another workflow's.
    """
    layers, users = [_defaults(home)], Path("config.yaml")
    if not as_module and users.exists() and not users.samefile(home / "config.yaml"):
        layers.append(Layer.read(users))
    last = [Layer.read(Path(file)) for file in files]
    last.append(
        Layer("the module's config" if as_module else "--config", as_json(_typed(overrides)))
    )
    schema = json.loads((home / "workflow/schemas/config.schema.json").read_text())
    taken = taken_names(layers + last)
    for name in taken:
        del schema["$defs"]["SettingsBySystem"]["properties"][name]
    layers[0] = without_systems(layers[0], taken)
    for layer in layers + last:
        layer.validate(jsonschema.Draft202012Validator(schema))
    presets = [layer.values["preset"] for layer in layers + last if "preset" in layer.values]
    preset = [without_systems(_preset(home, p), taken) for p in presets[-1:] if p != "default"]
    layers += preset + last

    changes = [layer.values for layer in layers[1:]]
    chosen = reduce(merged, changes, {"evaluation": layers[0].values["evaluation"]})
    values = reduce(merged, changes, _fitted_defaults(layers[0], chosen))
    values["mirror"] = os.environ.get("REGBENCH_MIRROR") or values.get("mirror")
    try:
        config = _with_only(_without_published_systems(msgspec.convert(values, Config)))
    except msgspec.ValidationError as error:
        raise InputError(str(error), "the config") from None
    project = Project(config)
    of_variants = jsonschema.Draft202012Validator(schema_of_variants(project, schema))
    for layer in layers[1:]:
        layer.validate(of_variants)
    if fault := first_fault(config := _with_variants(project)):
        layer = next((layer for layer in reversed(layers) if layer.has(fault[0])), layers[-1])
        # Of a preset's extra tables, those are made that the chosen corpora and systems allow.
        if not (fault[0] == ["extra_tables"] and layer in preset):
            raise layer.error(*fault)
    corpora = {name: _with_test_folder(name, corpus) for name, corpus in config.corpora.items()}
    return replace(config, corpora=corpora)
