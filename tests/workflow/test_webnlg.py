import shutil
import tarfile

import pytest
from helpers import ROOT, SAMPLE
from workflows import configure, rows, run

from regbench.systems.base import describe_model

OWN = {"path": "webnlg", "entities": str(SAMPLE / "webnlg-entities")}


def test_the_paper_preset_trains_at_the_published_sizes(tmp_path):
    shutil.copytree(SAMPLE / "webnlg", tmp_path / "webnlg")
    names = ["att-copy", "att-meta", "profilereg"]
    short = {name: {"max_steps": 2} for name in names}
    configure(tmp_path, {"webnlg": OWN | {"systems": names}}, roles="rule", systems=short)
    models = [f"results/paper/webnlg/models/{name}" for name in names]
    run(tmp_path, *models, "--config", "preset=paper")
    found = [describe_model(tmp_path / model) for model in models]
    assert [model["settings"]["hidden_size"] for model in found] == [256, 256, 100]
    assert [model["details"]["steps"] for model in found] == [2, 2, 2]


def test_broken_input_is_told_plainly_and_earlier_results_stay_whole(tmp_path):
    shutil.copytree(SAMPLE / "webnlg", tmp_path / "webnlg")
    configure(tmp_path, {"webnlg": OWN | {"systems": ["only-name"]}}, roles="rule")
    table = "results/tables/table2.csv"
    run(tmp_path, table)
    kept = [tmp_path / table, tmp_path / "results/webnlg/dataset/test.parquet"]
    before = [path.read_bytes() for path in kept]

    file = tmp_path / "webnlg/test/sample.xml"
    text = file.read_text()
    file.write_text(text[:900])
    assert "sample.xml, line 17: is not well-formed" in run(tmp_path, table, succeeds=False)[-400:]
    file.unlink()
    assert "webnlg: has no test split" in run(tmp_path, table, succeeds=False)[-400:]
    assert [path.read_bytes() for path in kept] == before

    # Snakemake forgets a failed job, and must still see that the table is out of date.
    file.write_text(text.replace(">Varnock<", ">Ilse Varnock<"))
    run(tmp_path, table)
    assert kept[0].read_bytes() != before[0]


def test_only_an_unreachable_network_falls_back_to_the_sample(tmp_path):
    configure(tmp_path, {"webnlg": {"systems": ["only-name"]}})
    assert "could not be fetched" in run(tmp_path, succeeds=False)
    (tmp_path / "config.yaml").write_text("seed: 3\n")
    assert "config.yaml, line 1: seed: there is no such key" in run(tmp_path, succeeds=False)
    assert not (tmp_path / "results/sample").exists()


def test_no_more_jobs_start_than_memory_allows(tmp_path):
    shutil.copytree(SAMPLE / "webnlg", tmp_path / "webnlg")
    configure(tmp_path, {"webnlg": OWN | {"systems": ["only-name"]}})
    snakemake = ("snakemake", "--cores", "8", "--snakefile", str(ROOT / "Snakefile"))
    output = run(tmp_path, "results/webnlg/read/dev.json", module=snakemake)
    assert "Provided resources: mem_mb=" in output


def test_the_non_neural_systems_reproduce_the_paper(data, released, tmp_path):
    systems = ["rreg-s", "rreg-l", "ml-s", "ml-l"]
    with tarfile.open(released / "3525690.tar.xz") as archive:
        archive.extract("./handed-in/webnlg-rreg-s.tsv", tmp_path, filter="data")
    handed_in = {"earlier": "handed-in/webnlg-rreg-s.tsv"}  # made from the export of version 0.1.0
    configure(tmp_path, {"webnlg": {"systems": systems, "predictions": handed_in}})
    run(tmp_path, "results/tables/table2.csv", REGBENCH_MIRROR=str(data))
    margins = {"accuracy": 1.0, "sed": 0.15, "f1": 2.0, "bleu_as_published": 0.5}
    margins["text_accuracy_as_published"] = 0.5
    table = rows(tmp_path / "results/tables/table2.csv")
    earlier = {row["metric"]: float(row["value"]) for row in table if row["system"] == "earlier"}
    assert round(earlier["accuracy"], 2) == 54.86
    assert "earlier release's export" in (tmp_path / "results/tables/table2.md").read_text()
    assert "about one entity (377 here)" in (tmp_path / "results/tables/table2.md").read_text()
    (ml_l,) = (row for row in table if (row["system"], row["metric"]) == ("ml-l", "accuracy"))
    assert float(ml_l["ci_high"]) - float(ml_l["ci_low"]) == pytest.approx(5, abs=0.4)
    found = [row for row in table if row["metric"] in margins and row["system"] in systems]
    assert len(found) == 20
    for row in found:
        expected = pytest.approx(float(row["published"]), abs=margins[row["metric"]])
        assert float(row["value"]) == expected, row
