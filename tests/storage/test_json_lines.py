"""Flat records out, and JSON lines of predictions back in."""

import json

import pyarrow.json
import pytest
from helpers import ROOT, document

from regbench.discourse import Prediction
from regbench.errors import InputError
from regbench.jobs.data import export
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.rule_inputs.systems import handed_in_file
from regbench.storage.datasets import write_dataset
from regbench.storage.predictions import read_predictions

TEXT = document("[Ada:s:Zanzibar] met [Bo:o:Xanadu] . [Ada:s:She] left .")
IDS = [slot.id for slot in TEXT.targets()]
RECORDS = [
    {"id": i, "prediction": p} for i, p in zip(IDS, ["Ada", "Bo\u2028ø", "She"], strict=True)
]


def test_pairs_have_one_schema_and_no_answer_in_their_text(tmp_path):
    datasets = [tmp_path / f"{split}.parquet" for split in ("train", "dev", "test")]
    for path in datasets:
        write_dataset(path, [TEXT])
    export.run("pairs", datasets, [], tmp_path / "pairs")
    train, dev, test = (
        pyarrow.json.read_json(tmp_path / f"pairs/{p.stem}.jsonl") for p in datasets
    )
    assert train.schema == dev.schema == test.schema
    assert set(train.schema.types) == {pyarrow.string()}
    assert train["answer"].to_pylist() == ["Zanzibar", "Xanadu", "She"]
    assert set(test["answer"].to_pylist() + test["answer_form"].to_pylist()) == {""}
    for record in (*train.to_pylist(), *test.to_pylist()):
        whole = record["text_before"] + record["label"] + record["text_after"]
        assert whole == "Ada met Bo . Ada left ."


@pytest.mark.parametrize(
    "text",
    [
        "".join(json.dumps(r | {"answer_form": "name", "n": [1]}) + "\n" for r in RECORDS),
        "\ufeff" + "\r\n\r\n".join(json.dumps(r, ensure_ascii=False) for r in RECORDS),
        json.dumps(RECORDS, indent=2),
    ],
)
def test_predictions_may_be_json(tmp_path, text):
    (file := tmp_path / "mine.txt").write_bytes(text.encode())
    read = read_predictions(file, [TEXT])
    assert list(read.values()) == list(map(Prediction, ["Ada", "Bo ø", "She"]))


def test_json_lines_may_have_probabilities(tmp_path):
    records = [{"id": i, "probabilities": {"name": 0.25, "pronoun": 0.75}} for i in IDS[:2]]
    records.append({"id": IDS[2], "p_name": 1, "p_pronoun": None})
    (file := tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert [p.form for p in read_predictions(file, [TEXT]).values()] == ["pronoun"] * 2 + ["name"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "x", "prediction": ["Bo"]}', 'line 2: prediction is ."Bo"., and should be'),
        ('{"id": "x", "prediction": null}', "line 2: has no value for prediction"),
        ('{"id": "x", "prediction": NaN}', "line 2: has no value for prediction"),
        ("{'id': 'x', 'prediction': 'Bo'}", "line 2: is not valid JSON"),
        ('"Bo"', "line 2: should have one JSON object on each line"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, message):
    (file := tmp_path / "mine.jsonl").write_text(f"{json.dumps(RECORDS[0])}\n{line}\n")
    with pytest.raises(InputError, match=message):
        read_predictions(file, [TEXT])


def test_predictions_may_name_a_file_for_each_split(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "abcd":
        (tmp_path / name).touch()
    rows = {"both": {"dev": ["a", "b"], "test": ["c", "d"]}, "tuned": {"dev": "a"}, "plain": "b"}
    gum = {"systems": [], "predictions": rows}
    project = Project(load_config(ROOT, [], {"only": "gum", "corpora": {"gum": gum}}))
    assert project.rows("gum") == ["both", "plain"]
    assert project.handed_in_rows("gum", "dev") == ["both", "tuned"]
    assert handed_in_file(project, "gum", "both.seed-2", "dev") == ["b"]
    assert handed_in_file(project, "gum", "both", "test") == ["c"]
    with pytest.raises(InputError, match="no file of plain for dev"):
        handed_in_file(project, "gum", "plain", "dev")
