"""Repeats between splits, folds, genres, singletons and transfer, through the workflow."""

import json

import msgspec
from helpers import ROOT, SAMPLE
from tiny_project import TABLE, line, set_up
from workflows import configure, logs, rows, run

from regbench import read_dataset
from regbench.corpora.selection import Plan, read_split
from regbench.jobs.data import repeats
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.rule_inputs.data import drops_repeats, reading_plan
from regbench.report.notes import _repeat_notes
from regbench.storage.files import read_record


def write_splits(folder, **numbers):
    for split, chosen in numbers.items():
        lines = (line(n).replace(f'"d{n}', f'"{split}{n}') for n in chosen)
        (folder / f"corpus/{split}.jsonl").write_text("".join(lines))


def ids(path):
    return [document.id for document in read_dataset(path)]


def test_a_change_to_test_retrains_only_if_it_changes_the_repeats(tmp_path, monkeypatch):
    set_up(tmp_path, corpus={"split": None, "systems": ["rreg-s"]})
    (tmp_path / "corpus/all.jsonl").unlink()
    write_splits(tmp_path, train=[1, 2, 3], dev=[4, 5], test=[6, 7])
    train = tmp_path / "results/mine/dataset/train.parquet"
    model = "results/mine/models/rreg-s"
    run(tmp_path, model)
    trained = logs(tmp_path)["mine/train/rreg-s"]

    write_splits(tmp_path, test=[6, 8])
    run(tmp_path, model)
    assert logs(tmp_path)["mine/train/rreg-s"] == trained

    write_splits(tmp_path, test=[6, 2])
    run(tmp_path, model, "results/tables/mine-repeats.csv")
    assert ids(train) == ["train1", "train3"]
    assert logs(tmp_path)["mine/train/rreg-s"] > trained
    assert "test,test2,train,train2" in (tmp_path / "results/tables/mine-repeats.csv").read_text()

    set_up(tmp_path, corpus={"split": None, "systems": ["rreg-s"], "repeats": "keep"})
    monkeypatch.chdir(tmp_path)
    assert not drops_repeats(Project(load_config(ROOT, [], {})), "mine", "train")
    sets, summaries = (
        sorted(tmp_path.glob(f"results/mine/read/t*.{e}"))[::-1] for e in ("parquet", "json")
    )
    repeats.run(
        sets, summaries, "mine", False, None, "keep", tmp_path / "pairs", tmp_path / "dropped"
    )
    assert read_record(tmp_path / "dropped", "dropped") == {}
    (note,) = _repeat_notes(
        "mine", {"test": {"repeats": read_record(tmp_path / "pairs", "repeats")}}
    )
    assert "All are kept" in note


def test_folds_give_one_table_of_all_documents_and_one_by_genre(tmp_path, monkeypatch):
    settings = {"evaluation": {"focus": "echo"}}
    set_up(tmp_path, corpus={"split": {"folds": 2}, "systems": ["rreg-s", "echo"]}, **settings)
    documents = [json.loads(line(n)) | {"metadata": {"domain": "ab"[n % 2]}} for n in range(20)]
    del documents[0]["sentences"][1]  # which leaves a singleton
    (tmp_path / "corpus/all.jsonl").write_text("\n".join(map(json.dumps, documents)))
    run(tmp_path)

    results = tmp_path / "results"
    tested = [ids(results / f"mine/fold-{n}/dataset/test.parquet") for n in (1, 2)]
    assert sorted(tested[0] + tested[1]) == sorted(d["id"] for d in documents)
    assert len(ids(results / "mine/fold-1/dataset/dev.parquet")) == 1
    cells = {(r["system"], r["metric"]): r for r in rows(tmp_path / TABLE)}
    assert (cells["rreg-s", "accuracy"]["value"], cells["rreg-s", "accuracy"]["letters"]) == (
        "100.0",
        "†",
    )
    text = (results / "tables/mine.md").read_text()
    assert "test sets of 2 folds, all (39 references)" in text
    assert "2.6% of the references are their entity's only mention" in text
    assert "† marks a system that differs from it" in text
    by_genre = rows(results / "tables/mine-genres.csv")
    echo = {
        r["subset"]: r["value"]
        for r in by_genre
        if (r["system"], r["metric"]) == ("echo", "accuracy")
    }
    assert echo == {"a": "47.3684", "b": "50.0"}

    set_up(tmp_path, corpus={"split": {"folds": 2}, "singletons": False})
    monkeypatch.chdir(tmp_path)
    plan = msgspec.convert(reading_plan(Project(load_config(ROOT, [], {})), "mine", "test"), Plan)
    assert read_split(plan, "test", tmp_path / "corpus", []).summary()["references"] == 38


def test_transfer_leaves_out_the_texts_that_two_corpora_share(tmp_path):
    gum = {"format": "conllu", "systems": ["rreg-s"], "resolvers": []}
    splits = {split: str(SAMPLE / f"gum/{split}.conllu") for split in ("train", "dev", "test")}
    # Its test set is all of the other corpus's documents.
    folded = gum | {"path": str(SAMPLE / "gum"), "split": {"folds": 2}}
    configure(tmp_path, {"gum": gum | splits, "folded": folded}, transfer=["rreg-s"])
    run(tmp_path, "results/tables/transfer.png")
    cells = {(r["subset"], r["corpus"]) for r in rows(tmp_path / "results/tables/transfer.csv")}
    assert cells == {(f"trained on {a}", b) for a in ("gum", "folded") for b in ("gum", "folded")}
    shared = len(ids(tmp_path / "results/gum/dataset/train.parquet"))
    text = (tmp_path / "results/tables/transfer.md").read_text()
    assert f"{shared} of folded's texts are in GUM's training set" in text
