import pytest
import yaml
from helpers import ROOT, cli, cli_json
from workflows import rows, run

from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.config.transfer import with_words
from regbench.storage.datasets import read_dataset


def project(**overrides):
    return Project(load_config(ROOT, [], overrides))


def test_both_corpora_from_their_files_to_their_tables(tmp_path, monkeypatch):
    corpora = {name: {"enabled": False} for name in ("webnlg", "gum", "wsj", "grec-neg")} | {
        "grec-msr-2023": {"enabled": True, "systems": ["ferreira"], "published": ["bert"]},
        "vareg": {"enabled": True, "systems": ["variation-bayes"]},
    }
    (tmp_path / "few.yaml").write_text(yaml.safe_dump({"preset": "sample", "corpora": corpora}))
    results = tmp_path / "results/sample"
    tables = [f"results/sample/tables/{name}.csv" for name in ("grec-msr-2023", "vareg")]
    run(tmp_path, *tables, "results/sample/tables/vareg-errors.csv", "--configfile", "few.yaml")

    theirs = {(r["system"], r["metric"]): float(r["value"]) for r in rows(tmp_path / tables[0])}
    assert theirs["bert", "form_accuracy"] == 100
    assert "BERT (theirs)" in (results / "tables/grec-msr-2023.md").read_text()
    assert "No text of one split is the same" in (results / "tables/grec-msr-2023.md").read_text()
    measures = {row["metric"] for row in rows(results / "tables/vareg-errors.csv")}
    assert measures & {"accuracy", "form_accuracy"} == {"form_accuracy"}
    distances = {(r["subset"], r["system"]): float(r["value"]) for r in rows(tmp_path / tables[1])}
    assert list(distances) == [
        ("all", "variation-bayes"),
        ("from-grec-msr", "variation-bayes"),
        *(("yardsticks", name) for name in ("uniform", "original-author", "sampling-floor")),
    ]

    def titles(path):
        return {document.metadata["title"] for document in read_dataset(results / path)}

    borrowed = titles("vareg/from-grec-msr/dataset/train.parquet")
    assert titles("grec-msr/dataset/train.parquet") - borrowed == {"Mount Tarn"}
    assert "shares with this corpus (1)" in (results / "tables/vareg.md").read_text()

    monkeypatch.chdir(tmp_path)
    file = results / "vareg/predictions/test/variation-bayes.tsv"
    scored = cli_json("score", file, "--corpus", "vareg", "--results", results)
    assert scored["jsd"] == pytest.approx(distances["all", "variation-bayes"], abs=1e-3)

    def score(header, cells, *options):
        lines = (f"{line.split()[0]},{cells}" for line in file.read_text().splitlines()[1:])
        (tmp_path / "mine.csv").write_text("\n".join([f"id,{header}", *lines]))
        return cli("score", "mine.csv", "--corpus", "vareg", "--results", results, *options).output

    assert "30 of the 30 rows have no probabilities" in score("form,chance", "name,0.5")
    assert "no probabilities" not in score("p_name", "1")
    assert "remove its column export" in score("form,export", "name,0123abcd")
    assert "in folds, so it has no dev set" in score("form", "name", "--split", "dev")


def test_no_model_of_grec_msr_is_transferred_to_the_texts_that_it_has_seen():
    assert "grec-msr" in with_words(project())
    assert not {"grec-msr-2023", "vareg"} & set(with_words(project()))
    assert not project(corpora={"grec-msr-2023": {"systems": ["udel-neg-1"]}}).running(
        "grec-msr-2023"
    )


def test_what_has_no_dev_set_is_left_out_while_dev_is_scored():
    tuning = project(evaluation={"split": "dev"})
    assert "vareg" not in tuning.corpora
    assert "bert" not in tuning.rows("grec-msr-2023")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"systems": ["ml-l", "bert"]}, ["ml-l", "bert", "roberta"]),
        ({"systems": ["ml-l"], "split": {"folds": 2}}, ["ml-l"]),
        ({"systems": [], "predictions": {"bert": __file__}}, ["roberta", "bert"]),
    ],
)
def test_the_published_rows(settings, expected):
    assert project(corpora={"grec-msr-2023": settings}).rows("grec-msr-2023") == expected


def test_vareg_is_only_cross_validated_without_grec_msr():
    assert project().borrowed("vareg") == ["vareg/from-grec-msr"]
    assert project(corpora={"grec-msr": {"enabled": False}}).borrowed("vareg") == []
