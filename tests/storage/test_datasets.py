import pandas as pd
import pyarrow.parquet as pq
import pytest
from helpers import document

from regbench.errors import InputError
from regbench.storage.datasets import read_dataset, write_dataset
from regbench.storage.files import atomic, write_record

TEXT = "[Ada:s] met [Bo:o] . [Ada:s:She] left . [Bo:s:He] stayed ."


def test_round_trip_and_the_view_for_pandas(tmp_path):
    documents = [document(TEXT), document("No slots here .", "e")]
    write_dataset(tmp_path / "test.parquet", documents)
    assert read_dataset(tmp_path / "test.parquet") == documents
    table = pd.read_parquet(tmp_path / "test.parquet")
    assert [slot["gold"] for slot in table.references[0]] == ["Ada", "Bo", "She", "He"]


def test_layers_apply_only_when_asked_for(tmp_path):
    write_dataset(tmp_path / "test.parquet", [document(TEXT)])
    write_record(tmp_path / "attributes.json", "layer", {"entities": {"ada": {"gender": "female"}}})
    write_record(tmp_path / "paragraphs.json", "layer", {"paragraphs": {"d": [0, 2, 2]}})
    (found,) = read_dataset(tmp_path / "test.parquet")
    assert found.entities["Ada"].gender == "female"
    assert [sentence.paragraph for sentence in found.sentences] == [0, 0, 1]
    assert read_dataset(tmp_path / "test.parquet", [])[0].entities["Ada"].gender == "unknown"


def test_a_newer_format_is_refused(tmp_path):
    path = tmp_path / "test.parquet"
    write_dataset(path, [document(TEXT)])
    table = pq.read_table(path).replace_schema_metadata({"regbench.dataset.version": "99"})
    pq.write_table(table, path)
    with pytest.raises(InputError, match="version 99"):
        read_dataset(path)


def test_ids_survive_a_corrected_answer_and_never_pass_to_another_slot():
    def ids(text):
        return [slot.id for slot in document(text).targets()]

    assert ids(TEXT.replace(":She", ":Ada")) == ids(TEXT)
    assert not set(ids("[Bo:s] and " + TEXT)) & set(ids(TEXT))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "table.md").write_text("old")
    with pytest.raises(OSError, match="full"), atomic(tmp_path / "table.md") as aside:
        aside.write_text("half")
        raise OSError("full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
