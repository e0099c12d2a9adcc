import ast
import re
import sys
import tomllib
from functools import cache

import pytest
import yaml
from helpers import ROOT, cli
from packaging.requirements import Requirement
from workflows import configure, run

from regbench.coreference.registry import RESOLVERS
from regbench.corpora.catalogue import SOURCES
from regbench.corpora.download.fetch import fetch
from regbench.corpora.download.hub import place_in_mirror
from regbench.corpora.formats.base import load_format
from regbench.corpora.formats.registry import FORMATS
from regbench.pipeline import resources
from regbench.pipeline.receipts.code import closure, source_file
from regbench.pipeline.receipts.digests import Digests
from regbench.report.record import table_records
from regbench.systems.registry import LLM, SYSTEMS

ON_PYPI = {
    "huggingface_hub": "huggingface-hub",
    "pytorch": "torch",
    "matplotlib-base": "matplotlib",
}
IMPORTED_AS = {"yaml": "pyyaml", "sklearn": "scikit-learn", "pycrfsuite": "python-crfsuite"}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LISTED = PROJECT["dependencies"]
REQUIRED = {r.name: r for r in map(Requirement, LISTED)}
DIGESTS = Digests()


def pins(env):
    listed = yaml.safe_load((ROOT / f"envs/{env}.yaml").read_text())["dependencies"]
    flat = [pin for item in listed for pin in (item["pip"] if isinstance(item, dict) else [item])]
    found = (re.split("=+", pin)[:2] for pin in flat if pin != "pip")
    return {ON_PYPI.get(name, name): version for name, version in found}


@pytest.mark.parametrize("env", [path.stem for path in (ROOT / "envs").iterdir()])
def test_each_env_is_pinned_within_what_the_project_requires(env):
    assert {"python", "msgspec"} <= set(pins(env))
    for name, version in pins(env).items():
        assert name == "python" or version in REQUIRED[name].specifier, name


@cache
def statements(module):
    return ast.parse(source_file(module).read_text()).body


def third_party(*modules):
    found = set()
    for module in closure(("regbench.jobs.entry", *modules), DIGESTS):
        for node in statements(module):
            if isinstance(node, ast.Import | ast.ImportFrom):
                found.add((getattr(node, "module", None) or node.names[0].name).partition(".")[0])
    return {IMPORTED_AS.get(name, name) for name in found - sys.stdlib_module_names - {"regbench"}}


def test_each_env_has_what_its_jobs_import():
    rules = "".join(path.read_text() for path in (ROOT / "workflow/rules").glob("*.smk"))
    envs = dict(re.findall(r'(?s)job="([\w.]+)".*?conda:\s*env\(([^)]*)\)', rules))
    jobs = {f"{p.parent.name}.{p.stem}" for p in (ROOT / "src/regbench/jobs").glob("*/[!_]*.py")}
    assert set(envs) == jobs - {"systems.runtime"}
    for job, env in envs.items():
        if env.startswith('"'):  # the others take the env of a system or a resolver
            assert third_party(f"regbench.jobs.{job}") <= set(pins(env.strip('"'))), job
    tables = {target.partition(":")[0] for target in table_records()}
    assert third_party(*tables) | {"matplotlib"} <= set(pins("scoring"))
    readers = (load_format(name).reader.partition(":")[0] for name in FORMATS)
    assert third_party(*readers) | {"spacy"} <= set(pins("parse"))
    for entry in RESOLVERS.values():
        modules = ("regbench.jobs.systems.resolve", entry.target.partition(":")[0])
        assert third_party(*modules) <= set(pins(entry.env)), entry.target
    for entry in SYSTEMS.values():
        modules = (
            "regbench.jobs.systems.train",
            "regbench.jobs.systems.predict",
            entry.target.partition(":")[0],
        )
        assert third_party(*modules) <= set(pins(entry.env)), entry.title
    asking = third_party(
        "regbench.jobs.systems.train", "regbench.jobs.systems.ask", LLM.target.partition(":")[0]
    )
    assert asking <= set(pins(LLM.env))
    assert all(pins(f"{env}-gpu") == pins(env) for env in ("neural", "plm", "hybrid"))


@pytest.mark.parametrize("snakefile", ["Snakefile", "workflow/Snakefile"])
def test_snakemake_finds_nothing_to_lint(tmp_path, snakefile):
    output = run(tmp_path, "--lint", "--snakefile", ROOT / snakefile, module=["snakemake"])
    assert "good condition" in output


def test_requests_grow_with_the_corpus_the_preset_and_a_retry():
    default, paper = {"epochs": 6, "hidden_size": 128}, {"epochs": 60, "hidden_size": 256}
    asked = [
        resources.minutes("neural", size, 1, s)
        for size, s in [(0.1, default), (3, default), (3, paper)]
    ]
    assert asked == sorted(set(asked))
    assert resources.memory_mb("neural", 3, 2) == 2 * resources.memory_mb("neural", 3, 1)


def test_a_mirror_made_here_serves_another_machine(data, tmp_path, monkeypatch):
    source = SOURCES["webnlg-entities"]
    monkeypatch.setattr("regbench.cli.mirror.SOURCES", {"webnlg-entities": source})
    monkeypatch.setenv("REGBENCH_MIRROR", str(data))
    assert cli("mirror", tmp_path / "mirror").exit_code == 0
    fetch("webnlg-entities", source, tmp_path / "out", tmp_path / "mirror")
    assert (tmp_path / "out/data/v1.5/gender.json").exists()


def test_a_pretrained_model_is_fetched_by_a_rule_of_its_own_and_mirrored(tmp_path, monkeypatch):
    model = "someone/tiny@0123"
    place_in_mirror(tmp_path / "old", model).mkdir(parents=True)
    (place_in_mirror(tmp_path / "old", model) / "config.json").write_text("{}")
    configure(tmp_path, {"webnlg": {"systems": ["plm"]}}, systems={"plm": {"model": model}})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("regbench.cli.mirror.SOURCES", {})
    monkeypatch.setenv("REGBENCH_MIRROR", "old")
    assert cli("mirror", "new").exit_code == 0

    planned = run(tmp_path, "results/webnlg/models/plm", "--dry-run")
    assert "rule fetch_model:" in planned
    assert f"results/downloads/models/{model}" in planned.partition("rule train_plm:")[2]
    run(tmp_path, f"results/downloads/models/{model}", REGBENCH_MIRROR="new")
    assert (tmp_path / f"results/downloads/models/{model}/config.json").read_text() == "{}"
