"""What the config and the jobs make of a user's own systems and corpora, without Snakemake."""

import json
import shutil
from pathlib import Path

import msgspec
import numpy as np
import pytest
from helpers import ROOT, SAMPLE, raw

from regbench import Document, InputError, System, load, predict, read_dataset
from regbench.corpora.formats.jsonl.reader import read_jsonl
from regbench.corpora.selection import Plan
from regbench.evaluation.results import Result
from regbench.jobs.data import read as read_job
from regbench.jobs.systems.hand_in import lock_name
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.plugins import source_files
from regbench.pipeline.config.project import Project
from regbench.pipeline.receipts.code import code_digest
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.rule_inputs.data import reading_plan
from regbench.report.blocks import intervals
from regbench.storage.exports import check_first_use, check_stated_export, export_digest
from regbench.systems.base import load_model, save_model


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(corpus, split, seen=None):
    project = Project(load_config(ROOT, [], {"corpora": {"mine": corpus}}))
    plan = msgspec.convert(reading_plan(project, "mine", split), Plan)
    files, outputs = Path(project.path("mine", split)), map(Path, [f"{split}.parquet", "s.json"])
    read_job.run("mine", split, plan, files, [], None, None, seen and Path(seen), *outputs)
    return read_dataset(f"{split}.parquet")


def test_unseen_domains_are_those_that_train_lacks():
    paths = {split: str(SAMPLE / "webnlg" / split) for split in ("train", "dev", "test")}
    for train, subsets in (("train", {"seen", "unseen"}), ("test", {"seen"})):
        corpus = paths | {"train": paths[train], "systems": ["rreg-s"]}
        read(corpus, "train")
        assert {document.subset for document in read(corpus, "test", "train.parquet")} == subsets


def test_a_grec_corpus_is_tested_on_its_test_folder(tmp_path):
    root = shutil.copytree(SAMPLE / "grec-msr", tmp_path / "grec")
    (root / "test").mkdir()
    shutil.move(min((root / "train").rglob("*.xml")), root / "test")
    corpus = {"format": "grec", "path": "grec", "systems": ["base-1st"]}
    assert len(read(corpus, "test")) == 1 < len(read(corpus, "dev"))


def test_json_lines_without_roles_and_forms_get_both():
    tokens = [
        {"kind": "slot", "id": "1", "entity": "a", "gold": [{"text": "She"}]},
        {"kind": "word", "text": "met"},
        {"kind": "slot", "id": "2", "entity": "b", "gold": [{"text": "the cook"}]},
    ]
    entities = {"a": {"label": "Ada"}, "b": {"label": "Bo"}}
    line = json.dumps({"id": "d", "entities": entities, "sentences": [{"tokens": tokens}]})
    (document,) = read_jsonl([raw(line)]).documents
    found = [(slot.role, slot.gold[0].form) for slot in document.targets()]
    assert found == [("subject", "pronoun"), ("object", "description")]


def possessed(words, **slot):
    slot = {"kind": "slot", "id": "1", "entity": "b", "gold": [{"text": "Lund's"}]} | slot
    tokens = [
        slot,
        *({"kind": "word", "text": w.strip(), "space": w[len(w.strip()) :]} for w in words),
    ]
    return {"id": "d", "entities": {"b": {"label": "Bo Lund"}}, "sentences": [{"tokens": tokens}]}


@pytest.mark.parametrize(
    ("words", "name"),
    [(["cat"], "Bo Lund's"), (["'s", "cat"], "Bo Lund"), (["'", "cat", "'"], "Bo Lund's")],
)
def test_a_name_in_a_possessive_slot_has_one_ending(words, name):
    record = possessed(words, role="possessive")
    (read,) = read_jsonl([raw(json.dumps(record))]).documents
    assert load().predict([read])["1"].text == name
    assert predict(load(), msgspec.convert(record, Document))["1"].text == name


def test_a_guessed_role_puts_no_ending_on_a_name():
    (read,) = read_jsonl([raw(json.dumps(possessed(["flowers"])))]).documents
    assert load().predict([read])["1"].text == "Bo Lund"


def test_predictions_for_an_export_without_those_endings_are_still_scored(tmp_path):
    record = possessed(["cat"], role="possessive", gold=[{"text": "Lund's", "form": "name"}])
    released = export_digest({"test": [msgspec.convert(record, Document)]})
    today = {"test": read_jsonl([raw(json.dumps(record))]).documents}
    (file := tmp_path / "p.csv").write_text(f"id,prediction,export\n1,his,{released}\n")
    (note,) = check_stated_export(file, export_digest(today), today)
    assert "a possessive slot had no case" in note


def test_a_plugin_retrains_when_a_module_that_it_imports_changes(tmp_path):
    files = {"wrapper": "import json, helper", "helper": "from model import size", "model": ""}
    for name, text in (files | {"unrelated": ""}).items():
        (tmp_path / f"{name}.py").write_text(text)

    def code():
        files = source_files("wrapper.py:Own", Digests())
        return code_digest(list(map(str, files)), Digests())

    before = code()
    (tmp_path / "unrelated.py").write_text("size = 2")
    (tmp_path / "helper.py").write_text("# Only a comment.\nfrom model import (size)\n")
    assert code() == before
    (tmp_path / "model.py").write_text("size = 2")
    assert code() != before


def test_a_plugin_keeps_its_own_model_json_and_numpy_details(tmp_path):
    class Own(System):
        def predict(self, documents):
            return {}

        def save(self, folder):
            (folder / "model.json").write_text("mine")

        def load(self, folder):
            self.read = (folder / "model.json").read_text()

    system = Own()
    system.details = {"loss": np.float32(0.5)}
    save_model(system, "own", tmp_path / "model")
    loaded = load_model(Own, tmp_path / "model")
    assert (loaded.read, loaded.details) == ("mine", {"loss": 0.5})


def test_stale_predictions_are_known_under_another_name(tmp_path):
    def key(name):
        (tmp_path / name).write_text("id\tprediction\n")
        return lock_name(tmp_path / name, "default", "mine")

    assert key("a.tsv") == "default-mine-57360bc215b22938"  # as both releases name its record
    check_first_use(tmp_path / "a.tsv", key("a.tsv"), "old")
    with pytest.raises(InputError, match="before the data changed"):
        check_first_use(tmp_path / "b.tsv", key("b.tsv"), "new")


def test_rows_with_one_title_keep_their_own_intervals():
    results = [
        Result(system=s, metric="f1", value=n, ci_low=n, ci_high=n) for n, s in enumerate("ab")
    ]
    rows = intervals("", results, {"a": "Same", "b": "Same"}).rows
    assert [row[1].text for row in rows] == ["0.00 to 0.00", "1.00 to 1.00"]
