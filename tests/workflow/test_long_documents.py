import shutil
import tarfile
import zipfile

import pandas as pd
import pytest
import rdata
from helpers import SAMPLE, cli, cli_json
from workflows import configure, rows, run

from regbench.corpora.folders import read_files
from regbench.corpora.formats.onf.reader import read_onf
from regbench.corpora.formats.wsj_tables.paper_split import read_as_published
from regbench.corpora.selection import Selection
from regbench.corpora.splits.wsj_sections import by_wsj_section

STAND_IN = """\
from regbench import Prediction, Settings, System


class Context(Settings, frozen=True):
    context_sentences: int = 0


class StandIn(System):
    settings_type = Context

    def predict(self, documents):
        word = "she" if self.settings.context_sentences == 3 else "?"
        return {slot.id: Prediction(word) for d in documents for slot in d.targets()}
"""


def test_the_wsj_branch_runs_from_the_archive_and_never_passes_for_the_wsj(
    checks, data, tmp_path, tmp_path_factory
):
    files = read_files(checks / "onf/gum-as-onf.tar.xz")
    splits = by_wsj_section([file for file in files if file.name.endswith(".onf")])
    shortest = {
        file.path.stem
        for split, texts in splits.items()  # letters need several test documents
        for file in sorted(texts, key=lambda file: len(file.data))[: 8 if split == "test" else 1]
    }
    with zipfile.ZipFile(release := tmp_path_factory.mktemp("ldc") / "release.zip", "w") as archive:
        for file in (file for file in files if file.path.stem in shortest):
            archive.writestr(file.name, file.data)
    corpus = {"path": str(release), "systems": ["only-name", "rreg-s", "profilereg"]}
    configure(tmp_path, {"wsj": corpus | {"resolvers": ["rules"]}}, roles="rule")
    run(tmp_path, "results/tables/table4.md", REGBENCH_MIRROR=str(data))
    text = (tmp_path / "results/tables/table4.md").read_text()
    assert "Read 10 documents" in text
    assert "not results on the WSJ" in text
    assert "ProfileREG is not run: it needs entity profiles" in text
    assert "no paragraph file" not in text
    assert "so they have CoNLL-2012's split" in text
    found = rows(tmp_path / "results/tables/table4.csv")
    assert {(row["corpus"], row["published"]) for row in found} == {("not-wsj", "")}
    assert all(row["letters"] and row["ci_low"] for row in found)
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        ".snakemake",
        "config.yaml",
        "results",
    ]


def test_the_licensed_route_takes_the_papers_split_and_counts_its_references(
    checks, data, tmp_path
):
    """On one invented document under four names, and tables that list three of them."""
    (tmp_path / "ldc").mkdir()
    names = ["wsj_2300", "wsj_0003", "wsj_0004", "wsj_0005"]  # train, test, dev and unlisted
    for name in names:
        shutil.copy(checks / "onf/basic.onf", tmp_path / f"ldc/{name}.onf")
    starts = sorted(read_onf(read_files(tmp_path / "ldc")[:1]).starts)
    places = [(sentence + 1, word) for _, sentence, word in starts[1:]] + [(1, 99), (2, 99)]
    ids = [f"{name}_{sentence}_1_{word}" for name in names[:3] for sentence, word in places]
    (tmp_path / "tables").mkdir()
    table = {"ref_id": ids, "refex": "name", "gm": "subj", "anim": "hu", "old_new": "no"}
    rdata.write_rds(tmp_path / "tables/wsj_osu.rds", pd.DataFrame(table, dtype=object))
    rdata.write_rds(
        tmp_path / "tables/wsj_isg.rds", pd.DataFrame({"dis_pr_nmrc": [9.0] * len(ids)})
    )

    selection = Selection(tmp_path / "ldc", "onf", [], [])
    train, test = (read_as_published(selection, s, tmp_path / "tables") for s in ("train", "test"))
    assert [document.id for document in train.documents + test.documents] == names[:2]
    assert train.skipped["document_not_in_paper"] == 1
    counted = [test.counts[f"published_{name}"] for name in ("found", "missed", "added")]
    assert counted == [len(starts) - 1, 2, 1]

    configure(tmp_path, {"wsj": {"path": "ldc"}})
    run(tmp_path, "results/wsj/dataset/paragraphs.json", REGBENCH_MIRROR=str(data))
    assert '"wsj_0003": [0, ' in (tmp_path / "results/wsj/dataset/paragraphs.json").read_text()


def test_the_papers_wsj_dataset_without_its_words(data, tmp_path, monkeypatch):
    configure(
        tmp_path,
        {"wsj-forms": {"systems": ["ml-l", "ranker"]}},
        systems={"ml-l": {"iterations": 40}},
    )
    run(tmp_path, "results/tables/table4.csv", "results/report.html", REGBENCH_MIRROR=str(data))
    cells = {(r["system"], r["metric"]): r for r in rows(tmp_path / "results/tables/table4.csv")}
    assert cells["ml-l", "f1"]["published"] == "85.43"
    assert float(cells["ml-l", "f1"]["value"]) == pytest.approx(85.43, abs=2)
    assert (cells["ml-l", "accuracy"]["value"], cells["ml-l", "accuracy"]["published"]) == (
        "",
        "56.6",
    )
    text = (tmp_path / "results/tables/table4.md").read_text()
    assert "without words, gender or number" in text
    assert "Ranker is not run: it needs words" in text

    monkeypatch.chdir(tmp_path)
    score = ["score", "results/wsj-forms/predictions/test/ml-l.tsv", "--corpus", "wsj-forms"]
    assert cli_json(*score)["f1"] == pytest.approx(float(cells["ml-l", "f1"]["value"]), abs=1e-3)
    assert "wsj-forms has no words" in cli(*score, "--protocol", "same").stderr


def test_a_release_with_no_wsj_part(tmp_path):
    with tarfile.open(tmp_path / "release.tgz", "w:gz") as archive:
        archive.add(SAMPLE / "gum/dev.conllu", "data/english/annotations/bc/cnn/00/cnn_0001.onf")
    configure(tmp_path, {"wsj": {"path": "release.tgz", "wsj_split": "conll-2012"}})
    output = run(tmp_path, "results/wsj/dataset/test.parquet", succeeds=False)
    assert "release.tgz: has no test split; expected the WSJ part of OntoNotes" in output


def test_the_sweep_over_k(tmp_path):
    """A stand-in takes the network's name, which spares five trainings."""
    (tmp_path / "stand_in.py").write_text(STAND_IN)
    plugin = {"source": "stand_in.py:StandIn", "needs": []}
    gum = {"path": str(SAMPLE / "gum"), "systems": ["att-meta"]}
    configure(tmp_path, {"gum": gum}, plugins={"att-meta": plugin})
    run(tmp_path, "results/gum/sweep.pdf")
    swept = [row for row in rows(tmp_path / "results/gum/sweep.csv") if row["metric"] == "accuracy"]
    assert {r["k"]: float(r["value"]) > 0 for r in swept} == {k: k == "3" for k in "12345"}
    assert (tmp_path / "results/gum/sweep.pdf").read_bytes().startswith(b"%PDF")
    assert not (tmp_path / "results/gum/predictions/test").exists()
