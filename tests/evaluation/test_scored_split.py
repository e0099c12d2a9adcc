"""Which dataset `regbench score --corpus` reads."""

import pytest
from helpers import cli, cli_json, document

from regbench.storage.datasets import write_dataset

SCORE = ("score", "mine.csv", "--corpus", "mine")


@pytest.fixture
def config(tmp_path, monkeypatch):
    """The splits have the same id, and the prediction is right only on dev."""
    monkeypatch.chdir(tmp_path)
    for split, answer in (("dev", "She"), ("test", "Eva")):
        story = document(f"[Eva:s:{answer}] left .")
        write_dataset(tmp_path / f"results/mine/dataset/{split}.parquet", [story])
    (slot,) = story.targets()
    (tmp_path / "mine.csv").write_text(f"id,prediction\n{slot.id},She\n")
    return tmp_path / "config.yaml"


def test_the_config_says_which_split_unless_the_command_does(config):
    assert cli_json(*SCORE)["accuracy"] == 0
    config.write_text("evaluation: {split: dev}")
    figures = cli_json(*SCORE)
    assert figures["accuracy"] == 100 and "split:dev" in figures["signature"]
    assert cli_json(*SCORE, "--split", "test")["accuracy"] == 0


def test_a_faulty_config_does_not_mean_test(config):
    config.write_text("evaluation: {split: dev}\nseed: 1")
    result = cli(*SCORE)
    assert result.exit_code == 1 and "give --split" in result.stderr
    assert cli_json(*SCORE, "--split", "dev")["accuracy"] == 100
