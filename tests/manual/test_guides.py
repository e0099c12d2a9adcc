"""The guides as they stand, on the sample. They share a folder, and so what has been built."""

import re
import shutil

import pytest
from helpers import ROOT, SAMPLE
from manual_pages import follow, texts
from papers import PREAMBLE, faults_of
from workflows import rows, run

pytestmark = pytest.mark.xdist_group("guides")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return tmp_path_factory.mktemp("guides")


@pytest.fixture
def folder(built):
    yield built
    (built / "Snakefile").unlink(missing_ok=True)


def scores(table, metric="accuracy"):
    return {r["system"]: float(r["value"]) for r in rows(table) if r["metric"] == metric}


def test_every_guide_with_commands_is_followed():
    tests = "".join(path.read_text() for path in ROOT.glob("tests/**/test_*.py"))
    pages = [str(path.relative_to(ROOT / "docs")) for path in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if texts(page, "sh") and f'{page}"' not in tests] == []


def test_running_and_the_paper(folder):
    follow("guides/running.md", folder)
    assert list(scores(folder / "results/tables/table2.csv")) == ["rreg-s", "ml-l"]

    run(folder, "results/method.tex")
    (paper := folder / "paper").mkdir()
    for name in ("method.tex", "references.bib", "tables/table2.tex"):
        shutil.copy(folder / "results" / name, paper)
    (paper / "custom.bib").touch()
    packages, body = texts("guides/paper.md", "latex")[0].split("\n\n")
    preamble = PREAMBLE.replace(",booktabs,graphicx", "") + r"\bibliographystyle{plainnat}"
    passes = ("pdflatex", "bibtex", "pdflatex", "pdflatex")
    assert faults_of(paper, body, f"{preamble}\n{packages}", passes) == []


def test_your_system(folder):
    shutil.copy(ROOT / "examples/last_name.py", folder)
    assert "corpus:webnlg|split:test" in follow("guides/your-system.md", folder)
    assert list(scores(folder / "results/tables/table2.csv")) == ["rreg-s", "ml-l", "last-name"]
    assert "†" in (folder / "results/tables/table2.md").read_text()


def test_a_study(folder):
    output = follow("guides/study.md", folder)
    assert "15 planned" in output
    assert (folder / "my-backup/study.json").read_text() == (
        folder / "studies/my-study/study.json"
    ).read_text()


def test_language_models(folder):
    output = follow("guides/language-models.md", folder)
    assert re.search(r"llm-hosted.*\d+ requests", output)
    assert not (folder / "answers").exists()


def test_your_text(folder):
    output = follow("guides/your-text.md", folder, REGBENCH_SPACY_MODEL="none")
    assert "Lu Wenhai won. We met Lu." in output
    assert "<p>Lu Wenhai won.</p>" in output


def test_extending(folder):
    assert "1 Ada Venn" in follow("guides/extending.md", folder)
    resolvers = {row["resolver"] for row in rows(folder / "results/tables/coreference.csv")}
    assert {"rules", "same-word"} <= resolvers
    counted = (folder / "counts/gum/rreg-s.txt").read_text().splitlines()
    predicted = (folder / "results/gum/predictions/test/rreg-s.tsv").read_text().splitlines()
    assert sum(int(line.split()[0]) for line in counted) == len(predicted) - 1


def test_your_corpus(folder):
    shutil.copytree(SAMPLE / "gum", folder / "my-corpus")
    follow("guides/your-corpus.md", folder)
    assert list(scores(folder / "results/tables/mine.csv")) == ["rreg-s", "ml-l"]


def test_the_workbench(folder):
    output = follow("guides/workbench.md", folder)
    table, sweep = (folder / f"results/tables/{name}" for name in ("table2", "webnlg-sweep-ml-l"))
    tabled = [row for row in rows(table.with_suffix(".csv")) if row["metric"] == "accuracy"]
    assert [(row["system"], row["split"]) for row in tabled] == [
        (system, "test") for system in ("ml-l", "ml-rivals", "labels")
    ]
    assert re.search(r"System +\| RE acc\. +\| F1 +\|\n", table.with_suffix(".md").read_text())
    assert "ml-rivals is ML-L with the added feature rivals" in table.with_suffix(".md").read_text()
    slots = rows(folder / "slots.csv")
    for row in tabled:
        right = [int(slot["correct"]) for slot in slots if slot["system"] == row["system"]]
        assert 100 * sum(right) / len(right) == pytest.approx(float(row["value"]), abs=1e-3)
    for printed in ("previous sentence", "Just one is right in", "Post. Mean", "accuracy_unseen"):
        assert printed in output
    (curve,) = folder.glob(f"results/**/{sweep.name}.csv")
    assert {(row["split"], row["subset"], row["train_share"]) for row in rows(curve)} == {
        ("dev", subset, share) for subset in ("all", "seen", "unseen") for share in ("0.5", "1")
    }
