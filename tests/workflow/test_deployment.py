import ast
import os
import re
import subprocess
import sys
import tomllib

import pytest
import yaml
from helpers import ROOT, cli
from packaging.requirements import Requirement
from workflows import run

from regbench.corpora.fetch import fetch
from regbench.corpora.sources import SOURCES
from regbench.pipeline import machine, resources
from regbench.pipeline.digests import Digests
from regbench.systems.registry import SYSTEMS

ON_PYPI = {"pytorch": "torch", "matplotlib-base": "matplotlib"}
IMPORTED_AS = {"yaml": "pyyaml", "sklearn": "scikit-learn", "pycrfsuite": "python-crfsuite"}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LISTED = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["plm"]
REQUIRED = {r.name: r for r in map(Requirement, LISTED)}


def pins(env):
    listed = yaml.safe_load((ROOT / f"envs/{env}.yaml").read_text())["dependencies"]
    flat = [pin for item in listed for pin in (item["pip"] if isinstance(item, dict) else [item])]
    found = (re.split("=+", pin)[:2] for pin in flat if pin != "pip")
    return {ON_PYPI.get(name, name): version for name, version in found}


@pytest.mark.parametrize("env", [path.stem for path in (ROOT / "envs").iterdir()])
def test_each_env_is_pinned_within_what_the_project_requires(env):
    for name, version in pins(env).items():
        assert name == "python" or version in REQUIRED[name].specifier, name


def third_party(*modules):
    found = set()
    for module in (name for start in modules for name in Digests()._closure(start)):
        for node in ast.parse((ROOT / "src" / f"{module.replace('.', '/')}.py").read_text()).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                found.add((getattr(node, "module", None) or node.names[0].name).partition(".")[0])
    return {IMPORTED_AS.get(name, name) for name in found - sys.stdlib_module_names - {"regbench"}}


def test_each_env_has_what_its_jobs_import():
    jobs = {f"regbench.jobs.{path.stem}" for path in (ROOT / "src/regbench/jobs").glob("[!_]*.py")}
    assert third_party(*jobs) <= set(pins("base"))
    assert third_party("regbench.jobs.dataset") | {"spacy"} <= set(pins("parse"))
    for entry in SYSTEMS.values():
        modules = ("regbench.jobs.train", "regbench.jobs.predict", entry.target.partition(":")[0])
        assert third_party(*modules) <= set(pins(entry.env)), entry.title
    assert (pins("neural-gpu"), pins("plm-gpu")) == (pins("neural"), pins("plm"))


@pytest.mark.parametrize("snakefile", ["Snakefile", "workflow/Snakefile"])
def test_snakemake_finds_nothing_to_lint(tmp_path, snakefile):
    output = run(tmp_path, "--lint", "--snakefile", ROOT / snakefile, module=["snakemake"])
    assert "good condition" in output


@pytest.mark.parametrize("profile", ["laptop", "gpu"])
def test_only_neural_jobs_ask_for_a_gpu(tmp_path, profile):
    output = run(tmp_path, "--dry-run", "--profile", f"workflow/profiles/{profile}")
    jobs = re.findall(r"rule (\w+):\n(?:    .*\n)*?    resources: (.*)", output)
    assert {rule for rule, asked in jobs if "gpu=1" in asked} == {
        f"{step}_{name}"
        for step in ("train", "predict")
        for name in ("att_copy", "att_meta", "profilereg")
    }


def test_requests_grow_with_the_corpus_the_preset_and_a_retry():
    default, paper = {"epochs": 6, "hidden_size": 128}, {"epochs": 60, "hidden_size": 256}
    asked = [
        resources.minutes("neural", size, 1, s)
        for size, s in [(0.1, default), (3, default), (3, paper)]
    ]
    assert asked == sorted(set(asked))
    assert resources.memory_mb("neural", 3, 2) == 2 * resources.memory_mb("neural", 3, 1)


def test_two_jobs_never_get_the_same_gpu(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def claim():
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,7")
        return machine.claim_gpu(), os.environ["CUDA_VISIBLE_DEVICES"]

    (first, one), (_second, other) = claim(), claim()
    first.close()
    assert (one, other, claim()[1]) == ("4", "7", "4")


def test_a_mirror_made_here_serves_another_machine(data, tmp_path, monkeypatch):
    source = SOURCES["webnlg-entities"]
    monkeypatch.setattr("regbench.cli.mirror.SOURCES", {"webnlg-entities": source})
    monkeypatch.setenv("REGBENCH_MIRROR", str(data))
    assert cli("mirror", tmp_path / "mirror").exit_code == 0
    fetch("webnlg-entities", source, tmp_path / "out", tmp_path / "mirror")
    assert (tmp_path / "out/data/v1.5/gender.json").exists()


def test_the_wheel_carries_the_workflow(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        tmp_path,
    ]
    subprocess.run(build, cwd=ROOT, check=True)
    subprocess.run(
        [sys.executable, "-m", "zipfile", "-e", *tmp_path.glob("*.whl"), tmp_path / "site"],
        check=True,
    )
    (tmp_path / "empty").mkdir()
    target = "results/sample/webnlg/read/dev.json"
    output = run(
        tmp_path / "empty",
        target,
        "-p",
        "--verbose",
        "--config",
        "preset=sample",
        PYTHONPATH=str(tmp_path / "site"),
    )
    assert str(tmp_path / "site/regbench/_workflow/scripts/job.py") in output
    assert (tmp_path / "empty" / target).exists()
