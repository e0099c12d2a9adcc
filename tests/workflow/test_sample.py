"""The whole sample preset, reached as a user with no network reaches it."""

import hashlib
import json
import re
import shutil

import pytest
from helpers import SAMPLE, cli_json
from papers import faults_of
from workflows import logs, rows, run

pytestmark = pytest.mark.xdist_group("sample")
NINE = ["only-name", "ferreira", "rreg-s", "rreg-l", "ml-s", "ml-l"]
NINE += ["att-copy", "att-meta", "profilereg"]


def test_tables_2_and_3_have_every_system_and_metric(sample):
    tables = sample / "results/sample/tables"
    whole, halves = rows(tables / "table2.csv"), rows(tables / "table3.csv")
    assert list(whole[0]) == (
        "corpus,split,subset,system,metric,value,sd,ci_low,ci_high,letters,published,published_on"
    ).split(",")
    assert {row["system"] for row in whole} >= set(NINE)
    assert len({row["metric"] for row in whole}) == 12
    assert {row["subset"] for row in halves} == {"seen", "unseen"}
    assert len(halves) == 2 * len(whole)
    assert all(float(r["ci_low"]) <= float(r["value"]) <= float(r["ci_high"]) for r in whole)


def test_every_table_says_that_it_is_a_sample_and_nothing_was_fetched(sample):
    for table in (sample / "results/sample/tables").iterdir():
        text = table.read_text().lower()
        assert "sample" in text or text.count("\n") == 1, table  # or a CSV with no rows
    assert [path.name for path in (sample / "results").iterdir()] == ["sample"]


def test_a_second_run_does_nothing_but_show_the_headline_and_the_report(sample):
    before = logs(sample)
    output = run(sample, "--config", "preset=sample")
    assert "Nothing to be done" in output
    assert logs(sample) == before
    table = rows(sample / "results/sample/tables/table2.csv")
    (score,) = (r["value"] for r in table if (r["system"], r["metric"]) == ("ml-l", "accuracy"))
    assert re.search(rf"(?s)Sample output.*ML-L +{float(score):.2f}.*GREC-NEG", output)
    assert output.endswith(f"{sample / 'results/sample/report.html'}\n")


def test_the_run_showed_its_progress_in_whole_lines(sample):
    output = (sample / "output.txt").read_bytes().decode()
    lines = [line for line in output.split("\n") if "jobs done" in line]
    assert all(re.fullmatch(r"\[\d+:\d\d\] \d+ of \d+ jobs done[^[]*", s) for s in lines)
    assert any(re.search(r"about \d+ (s|min) left", line) for line in lines)
    assert not re.search("jobid|Select jobs|epoch", output)
    assert "epoch 1," in (sample / "results/sample/logs/webnlg/train/att-meta.log").read_text()


def test_table_4_has_gum_and_says_what_wsj_is_waiting_for(sample):
    found = rows(sample / "results/sample/tables/table4.csv")
    assert {row["system"] for row in found if row["value"]} >= set(NINE) - {"profilereg"}
    waiting = [row for row in found if row["corpus"].startswith("wsj")]
    assert len(waiting) == 42
    assert all(row["published"] and not row["value"] for row in waiting)
    assert "waiting for OntoNotes" in (sample / "results/sample/tables/table4.md").read_text()
    for corpus in ("webnlg", "gum"):
        assert "<mark" in (sample / f"results/sample/{corpus}/example.html").read_text()


@pytest.mark.parametrize(("corpus", "systems"), [("grec-msr", 19), ("grec-neg", 17)])
def test_grec_runs_from_xml_to_its_table_and_back_to_xml(sample, corpus, systems):
    found = rows(sample / f"results/sample/tables/{corpus}.csv")
    assert len({row["system"] for row in found}) >= systems
    assert {row["split"] for row in found} == {"official dev"}
    output = sample / f"results/sample/{corpus}/xml/test/icsi-crf"
    scored = cli_json("score", output, SAMPLE / corpus / "dev", "--protocol", "geval")
    for row in (r for r in found if (r["system"], r["subset"]) == ("icsi-crf", "all")):
        if row["metric"] not in ("identified", "cra"):  # which take resolvers
            assert scored[row["metric"]] == pytest.approx(float(row["value"]), abs=1e-3)


def test_provenance(sample):
    found = json.loads((sample / "results/sample/provenance.json").read_text())
    model = found["models"]["results/sample/webnlg/models/att-meta"]
    assert (found["config"]["preset"], model["seed"], "torch" in model["versions"]) == (
        "sample",
        1,
        True,
    )
    dataset = "results/sample/gum/dataset/test.parquet"
    assert found["data"][dataset] == hashlib.sha256((sample / dataset).read_bytes()).hexdigest()


def test_every_latex_file_fits_an_acl_paper_and_the_method_cites_only_what_was_used(
    sample, tmp_path
):
    results = sample / "results/sample"
    files = [results / "method.tex", *sorted((results / "tables").glob("*.tex"))]
    body = "\\clearpage\n".join(path.read_text() for path in files)
    shutil.copy(results / "references.bib", tmp_path)
    ending = r"\bibliographystyle{plainnat}\bibliography{references}"
    passes = ["pdflatex", "bibtex", "pdflatex", "pdflatex"]
    assert faults_of(tmp_path, body + ending, passes=passes) == []
    assert not re.search(r"\\caption\{Table \d|U\+", body)
    assert "Warning" not in (tmp_path / "paper.blg").read_text()
    printed = (tmp_path / "paper.bbl").read_text()
    assert printed.count(r"\bibitem") == (results / "references.bib").read_text().count("@")
    assert ("cao-cheung-2019" in printed, "raffel-etal-2020" in printed) == (True, False)


def test_a_corpus_whose_labels_come_from_the_answers_says_so(sample):
    results, admission = sample / "results/sample", "reveal a part of the answers"
    for name in ("tables/table4.md", "report.html", "method.tex"):
        assert (results / name).read_text().count(admission) == 1
    assert admission not in (results / "tables/table2.md").read_text()


def test_the_error_analysis_and_the_ablation(sample, tmp_path):
    found = rows(sample / "results/sample/tables/webnlg-errors.csv")
    assert {r["system"] for r in found if r["subset"] == "later mention"} == {
        *NINE,
        "ml-l-plus",
        "att-meta-plus",
        "ranker",
    }
    assert {r["system"] for r in found if r["metric"] == "importance"} == {
        "ml-s",
        "ml-l",
        "ml-l-plus",
        "ranker",
    }
    assert {r["subset"] for r in found if r["metric"] == "coverage"} == {"all", "seen", "unseen"}
    folder = shutil.copytree(sample, tmp_path / "copy")
    run(folder, "results/sample/tables/gum-ablation.csv", "--config", "preset=sample")
    assert len({r["system"] for r in rows(folder / "results/sample/tables/gum-ablation.csv")}) == 5
