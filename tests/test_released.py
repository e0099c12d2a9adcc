"""What each release wrote still opens, and gives what it gave then."""

import shutil
import tarfile

import pytest
from helpers import ROOT, cli, cli_json
from workflows import rows, run

import regbench
from regbench.human.server.app import create_app
from regbench.human.storage.study_store import StudyStore
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.storage.predictions import read_predictions
from regbench.systems.blind import predict_blind

pytestmark = pytest.mark.xdist_group("released")
TABLES = {
    "webnlg": "table5",
    "gum": "table6",
    "grec-msr": "grec-msr-human",
    "grec-neg": "grec-neg-human",
}


@pytest.fixture(scope="module")
def releases(released, tmp_path_factory):
    folders = {commit: tmp_path_factory.mktemp(commit) for commit in ("3525690", "3df0abf")}
    for commit, folder in folders.items():
        with tarfile.open(released / f"{commit}.tar.xz") as archive:
            archive.extractall(folder, filter="data")
    return folders


@pytest.fixture(params=["3525690", "3df0abf"])
def stored(releases, request):
    return releases[request.param]


@pytest.mark.parametrize("corpus", TABLES)
def test_every_model_gives_its_recorded_words(stored, corpus):
    results = stored / "results/sample" / corpus
    assert all(
        regbench.read_dataset(results / f"dataset/{split}.parquet") for split in ("train", "dev")
    )
    documents, models = (
        regbench.read_dataset(results / "dataset/test.parquet"),
        list(results.glob("models/*")),
    )
    assert len(models) >= 9
    for model in models:
        recorded = read_predictions(results / f"predictions/test/{model.name}.tsv", documents)
        written = predict_blind(regbench.load(model), documents)
        assert {k: p.text for k, p in written.items()} == {
            k: p.text for k, p in recorded.items()
        }, model


def test_a_stored_dataset_of_chains_is_scored_without_its_revealed_slots(stored, monkeypatch):
    monkeypatch.chdir(stored)
    file = "results/sample/gum/predictions/test/only-name.tsv"
    figures = cli_json("score", file, "--corpus", "gum", "--results", "results/sample")
    assert 0 < figures["accuracy_unrevealed"] < figures["accuracy"]


def test_every_study_serves_and_exports_its_ratings(stored, tmp_path):
    exports = sorted(stored.glob("exports/*.csv"))
    assert {p.stem for p in exports} == {p.name for p in stored.glob("studies/sample/*")} != set()
    for export in exports:
        folder = shutil.copytree(stored / "studies/sample" / export.stem, tmp_path / export.stem)
        assert cli("study", "export", folder).stdout == export.read_text(), export
        client = create_app(StudyStore(folder)).test_client()
        assert client.get("/", follow_redirects=True).status_code == 200, export


def test_their_configs_are_valid(releases, monkeypatch):
    first, second = (load_config(ROOT, [f / "config.yaml"], {}) for f in releases.values())
    assert (first.systems["att-copy"]["epochs"], second.studies["mag10"].raters) == (6, 10)
    monkeypatch.chdir(releases["3df0abf"] / "tutorial")
    project = Project(load_config(ROOT, [], {}))
    assert (project.available, project.rows("webnlg")[-1]) == (["webnlg"], "commonest")


def test_the_first_plugin_runs_and_its_studies_give_their_tables(releases, tmp_path):
    stored = releases["3525690"]
    folder = shutil.copytree(stored, tmp_path / "work")
    # The tables come from the ratings alone, so one system for each corpus is enough.
    corpora = ", ".join(f"{corpus}: {{systems: [last-name]}}" for corpus in TABLES)
    (folder / "few.yaml").write_text(
        f"preset: sample\nplugins: {{last-name: {{source: 'last_name.py:LastName'}}}}\n"
        f"corpora: {{{corpora}}}"
    )
    tables = [f"results/sample/tables/{table}.csv" for table in TABLES.values()]
    run(
        folder, *tables, "results/sample/gum/scores/test/last-name.json", "--configfile", "few.yaml"
    )
    for table in tables:
        assert rows(folder / table) == rows(stored / table), table
