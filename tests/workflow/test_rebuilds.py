"""After each kind of change just the right jobs rerun. test_upheavals.py checks the results."""

import copy
import os
import re
import shutil

import pytest
import yaml
from helpers import ROOT
from workflows import configure, logs, run

from regbench.storage.datasets import read_dataset

pytestmark = pytest.mark.xdist_group("rebuilds")
SYSTEMS = ["only-name", "ferreira", "rreg-s", "rreg-l", "profilereg"]
TARGETS = ["results/sample/tables/table2.csv", "results/sample/tables/significance.csv"]
TABLES = {"compare/test", "table2", "significance"}


def scored(*systems):
    return {f"{step}/test/{system}" for system in systems for step in ("predict", "score")} | TABLES


def retrained(*systems):
    return {f"train/{system}" for system in systems} | scored(*systems)


def reread(split):
    return {f"read/{split}", f"dataset/{split}", "repeats", "statistics"}


class Project:
    """A copy of the code and the sample, with a finished run."""

    def __init__(self, root):
        self.root, self.folder = root, root / "work"
        shutil.copytree(ROOT / "src", root / "src")
        for name in ("workflow", "envs", "scripts"):
            shutil.copytree(ROOT / name, root / name)
        for name in ("Snakefile", "config.yaml"):
            shutil.copy(ROOT / name, root)
        self.folder.mkdir()
        configure(self.folder, {"webnlg": {}})
        self.settings = {"preset": "sample", "systems": {"profilereg": {"epochs": 2}}}
        self.settings["corpora"] = {"webnlg": {"systems": list(SYSTEMS)}}
        self.rerun()

    def build(self, folder):
        (self.root / "extra.yaml").write_text(yaml.safe_dump(self.settings))
        run(
            folder,
            *TARGETS,
            "--configfile",
            self.root / "extra.yaml",
            PYTHONPATH=str(self.root / "src"),
        )

    def rerun(self):
        before = logs(self.folder)
        self.build(self.folder)
        ran = (job for job, time in logs(self.folder).items() if before.get(job) != time)
        return {re.sub("^(webnlg|tables)/", "", job) for job in ran}

    def edit(self, name, old, new):
        """As `cp -p` would leave it: with an old modification time."""
        path = self.root / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        os.utime(path, (1e9, 1e9))


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    saved = shutil.copytree(project.root, tmp_path_factory.mktemp("saved") / "project")
    return project, saved


@pytest.fixture
def project(finished):
    """As the first run left it. It keeps its place, since its receipts name the sample's path."""
    first, saved = finished
    shutil.rmtree(first.root)
    shutil.copytree(saved, first.root)
    return copy.deepcopy(first)


def test_nothing_a_touched_file_or_a_comment(project):
    for path in (project.root / "workflow/sample").rglob("*.*"):
        path.touch()
    project.edit("src/regbench/systems/rule_based.py", "it works untrained too", "reworded")
    project.edit("src/regbench/systems/rule_based.py", "What RREG-S and RREG-L share", "Reworded")
    assert project.rerun() == set()


def test_a_test_file(project):
    project.edit("workflow/sample/webnlg/test/sample.xml", ">Varnock<", ">Ilse Varnock<")
    assert project.rerun() == reread("test") | scored(*SYSTEMS)


def test_a_fix_to_a_training_file(project):
    fix = project.folder / "fixes/webnlg/train/short-name.yaml"
    fix.parent.mkdir(parents=True)
    fix.write_text("file: train/sample.xml\nfind: '>Brellin<'\nreplace: '>Odo<'\n")
    assert project.rerun() == reread("train") | retrained(*SYSTEMS[1:])
    for table in ("table2", "significance"):
        assert (
            "train/short-name.yaml"
            in (project.folder / f"results/sample/tables/{table}.md").read_text()
        )


def test_a_dev_file(project):
    project.edit("workflow/sample/webnlg/dev/sample.xml", ">Tolvik<", ">Maren<")
    assert project.rerun() == reread("dev") | retrained("profilereg")


def test_the_entity_files(project):
    project.edit("workflow/sample/webnlg-entities/profile.json", "small airport", "busy airport")
    assert project.rerun() == {"layer/profiles", "statistics"} | retrained("profilereg")
    project.edit("workflow/sample/webnlg-entities/gender.json", '"female"', '"male"')
    assert project.rerun() == {"layer/attributes", "statistics"} | retrained("rreg-s", "rreg-l")


def test_a_systems_setting_or_code(project):
    project.settings["systems"]["profilereg"]["dropout"] = 0.35
    assert project.rerun() == retrained("profilereg")
    project.edit("src/regbench/systems/rreg_s.py", "sentences=1", "sentences=0")
    assert project.rerun() == retrained("rreg-s")
    project.edit("src/regbench/systems/rule_based.py", "theirs == ours or", "False or")
    assert project.rerun() == retrained("rreg-s", "rreg-l")


def test_a_metrics_code_or_the_resamples(project):
    project.settings["evaluation"] = {"resamples": 300}
    assert project.rerun() == TABLES
    project.edit("src/regbench/evaluation/metrics.py", '"correct": gold ==', '"correct": gold !=')
    assert project.rerun() == {f"score/test/{system}" for system in SYSTEMS} | TABLES


def test_the_f1_formula_a_new_format_or_a_new_source_retrains_nothing(project):
    formats = project.root / "src/regbench/corpora/formats"
    shutil.copytree(formats / "jsonl", formats / "lines")
    project.edit("src/regbench/corpora/formats/registry.py", '"jsonl",', '"jsonl", "lines",')
    project.edit(
        "src/regbench/corpora/catalogue.py",
        "**{model.name: ",
        '"copy": WSJ_TABLES, **{model.name: ',
    )
    assert project.rerun() == set()
    project.edit("src/regbench/evaluation/metrics.py", "2 * right", "1 * right")
    assert project.rerun() == {f"score/test/{system}" for system in SYSTEMS} | TABLES


def test_a_packages_own_file_and_a_new_version(project):
    project.edit("src/regbench/systems/neural/__init__.py", '\n"""', '\n"""\nSCALE = 2')
    project.edit("src/regbench/__init__.py", '__version__ = "', '__version__ = "9')
    assert project.rerun() == retrained("profilereg")


def test_a_new_system_and_a_further_seed(project):
    project.settings["corpora"]["webnlg"]["systems"].append("ml-s")
    assert project.rerun() == retrained("ml-s")
    project.settings["seeds"] = [1, 2]
    assert project.rerun() == retrained("ml-s.seed-2", "profilereg.seed-2")
    assert " ± " in (project.folder / "results/sample/tables/table2.md").read_text()


def test_a_change_is_seen_when_snakemake_has_lost_its_records(project):
    shutil.rmtree(project.folder / ".snakemake")
    project.edit("src/regbench/systems/only_name.py", "as_name(mention)", 'Prediction("it")')
    assert project.rerun() == retrained("only-name")


def test_a_paragraph_file(checks, tmp_path):
    for name in ("wsj_0200", "wsj_2200", "wsj_2300"):
        (tmp_path / "ldc").mkdir(exist_ok=True)
        shutil.copy(checks / "onf/basic.onf", tmp_path / f"ldc/{name}.onf")
        (tmp_path / f"ldc/{name}.para").write_text("0\n")
    wsj = {"path": "ldc", "wsj_split": "conll-2012", "systems": ["rreg-s", "ml-l"]}
    configure(tmp_path, {"wsj": wsj})
    run(tmp_path, "results/wsj/comparison/test.json")
    before = logs(tmp_path)
    (tmp_path / "ldc/wsj_0200.para").write_text("0\n1\n")
    run(tmp_path, "results/wsj/comparison/test.json")
    ran = {job.removeprefix("wsj/") for job, time in logs(tmp_path).items() if before[job] != time}
    # The statistics hold the export's digest, which covers paragraphs.
    data = {"layer/paragraphs", "statistics"}
    cra = {"finished_texts/test", "resolve/test/rules", "resolve/test/learned", "score_chains/test"}
    assert ran == data | cra | retrained("ml-l") - {"table2", "significance"}


def test_a_fix_survives_a_fetch_and_fails_when_it_no_longer_applies(data, tmp_path):
    fix = tmp_path / "fixes/gum/dev/name.yaml"
    fix.parent.mkdir(parents=True)
    fix.write_text(
        "file: conllu/GUM_bio_byron.conllu\n"
        'find: "\\tGlennie\\tGlennie"\nreplace: "\\tGlenny\\tGlenny"\n'
    )
    target, mirror = "results/gum/read/dev.parquet", {"REGBENCH_MIRROR": str(data)}
    run(tmp_path, target, **mirror)
    shutil.rmtree(tmp_path / "results")
    run(tmp_path, target, **mirror)
    assert any(
        "Dr. William Glenny" in document.text for document in read_dataset(tmp_path / target)
    )
    raw = tmp_path / "results/downloads/gum/coref/ontogum/conllu/GUM_bio_byron.conllu"
    raw.write_text(raw.read_text().replace("Glennie", "Other"))
    shutil.rmtree(tmp_path / "results/downloads/receipts")  # an upgrade must not undo the edit
    assert "name.yaml: does not apply" in run(tmp_path, target, succeeds=False, **mirror)
    fix.rename(tmp_path / "fixes/gum/name.yaml")
    assert "a fix belongs in" in run(tmp_path, target, succeeds=False, **mirror)
