"""What version 0.1.0 wrote still opens, and gives what it gave then."""

import shutil
import tarfile

import pytest
from helpers import ROOT, cli
from workflows import rows, run

import regbench
from regbench.human.server.app import create_app
from regbench.human.storage.study_store import StudyStore
from regbench.pipeline.config.loading import load_config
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
def stored(released, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(released / "3525690.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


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


@pytest.mark.parametrize("study", TABLES)
def test_every_study_serves_and_exports_its_ratings(stored, study, tmp_path):
    folder = shutil.copytree(stored / "studies/sample" / study, tmp_path / study)
    assert cli("study", "export", folder).stdout == (stored / f"exports/{study}.csv").read_text()
    client = create_app(StudyStore(folder)).test_client()
    assert client.get("/", follow_redirects=True).status_code == 200


def test_its_config_is_valid(stored):
    config = load_config(ROOT, [stored / "config.yaml"], {})
    assert config.systems["att-copy"]["epochs"] == 6


def test_its_plugin_runs_and_its_studies_give_their_tables(stored, tmp_path):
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
