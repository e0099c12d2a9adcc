"""Faults in variants and sweeps, found before anything runs."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from regbench.pipeline.config.layer import Keys, suggestion
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.variants import LISTS

Faults = Iterator[tuple[Keys, str]]


def _keys_of(project: Project, system: str, definitions: dict[str, Any]) -> dict[str, Any]:
    """Return the schema of the settings that a variant of this system may have."""
    root, ours = project.lineage(system)[0], definitions["Variant"]["properties"]
    if not (known := definitions["SettingsBySystem"]["properties"].get(root)):
        return {"properties": ours}  # a plugin checks its own
    theirs = definitions[known["$ref"].rpartition("/")[2]].get("properties", {})
    return {"properties": theirs | ours, "additionalProperties": False}


def schema_of_variants(project: Project, schema: dict[str, Any]) -> dict[str, Any]:
    """Make a schema that checks each variant and each sweep by the settings of its system."""
    definitions = schema["$defs"]

    def of_a_corpus(system: str) -> dict[str, Any]:
        keys = _keys_of(project, system, definitions)
        kept = {k: v for k, v in keys["properties"].items() if k not in ("base", "title")}
        return keys | {"properties": kept}

    def swept(system: str) -> dict[str, Any]:
        lists = {}
        for key, value in (keys := of_a_corpus(system))["properties"].items():
            each = {"anyOf": [value, value["items"]]} if key in LISTS else value
            lists[key] = {"items": each}
        return keys | {"properties": lists}

    variants = [name for name, entry in project.systems.items() if entry.base]
    settings = {"properties": {name: of_a_corpus(name) for name in variants}}
    return {
        "$defs": definitions,
        "properties": {
            "systems": {"properties": {n: _keys_of(project, n, definitions) for n in variants}},
            "corpora": {"additionalProperties": {"properties": {"settings": settings}}},
            "sweeps": {
                "properties": {n: swept(n) for n in project.config.sweeps if n in project.systems}
            },
        },
    }


def base_faults(project: Project) -> Faults:
    """Refuse an unknown base, and a built-in row that is changed as only a variant may be."""
    config = project.config
    for name, values in config.systems.items():
        keys, base = ["systems", name, "base"], str(values.get("base"))
        if name in project.systems:
            if project.systems[name].base and project.systems[name].is_prompted:
                yield keys, "a prompted model has no variants; name a further row llm-NAME"
        elif "base" in config.systems.get(base, {}):
            yield keys, f"the bases of {name} lead to no system"
        elif "base" in values:
            yield keys, f"there is no system {base}{suggestion(base, list(project.systems))}"
    places = {("systems",): config.systems}
    places |= {("corpora", n, "settings"): c.settings for n, c in config.corpora.items()}  # type: ignore[misc]
    for place, by_system in places.items():
        for name, values in by_system.items():
            entry = project.systems.get(name)
            if entry is None or entry.base or name in project.plugins:
                continue
            for key in ("add_features", *(() if entry.ablations else ["without"])):
                if values.get(key):
                    cause = f"this makes another system, so give it a name, and base: {name}"
                    yield [*place, name, key], cause


def _run_faults(project: Project, corpus: str, run: str, keys: Keys) -> Faults:
    training, sources = project.training(corpus, run), project.added_features(corpus, run)
    names = [source.rpartition(":")[2] for source in sources]
    for source, name in zip(sources, names, strict=True):
        file = source.rpartition(":")[0]
        if file.endswith(".py") and not Path(file).expanduser().is_file():
            yield [*keys, "add_features"], f"{file} does not exist"
        if names.count(name) > 1:
            yield [*keys, "add_features"], f"two features are named {name}; rename one"
    changes_data = training.train_share < 1 or training.also_train_on
    if changes_data and "train" not in project.needs(corpus, run):
        yield keys, "this system learns nothing, so its training set cannot be changed"
    known = list(project.config.corpora)
    for other in training.also_train_on:
        if other not in known:
            yield [*keys, "also_train_on"], f"there is no corpus {other}{suggestion(other, known)}"
        if other not in project.readable:
            yield [*keys, "also_train_on"], f"{other} has no data; give it a path"


def variant_faults(project: Project) -> Faults:
    """Yield the faults of what variants and sweeps would train."""
    for system in project.config.sweeps:
        keys = ["sweeps", system]
        if system not in project.systems:
            yield keys, f"there is no system {system}{suggestion(system, list(project.systems))}"
        if project.systems[system].is_prompted:
            yield keys, "a prompted model cannot be swept; name further rows llm-NAME"
        if not any(
            system in project.running(c) and not project.folds(c) for c in project.available
        ):
            yield keys, f"a sweep needs a dev set, and no corpus outside folds runs {system}"
    for corpus in project.available:
        for system in project.corpus(corpus).systems:
            if project.systems[system].base:
                yield from _run_faults(project, corpus, system, ["systems", system])
            if system in project.config.transfer and project.training(corpus, system).also_train_on:
                yield ["transfer"], f"{system} cannot be transferred: it learns from other corpora"
        for sweep in (sweep for sweep in project.sweeps(corpus) if sweep.is_configured):
            for run in (point.run for point in sweep.points):
                yield from _run_faults(project, corpus, run, ["sweeps", run.partition(".")[0]])
