import pytest
from upheavals import Folder


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_any_sequence_of_edits_copies_restores_and_kills_ends_as_a_clean_run(tmp_path, seed):
    folder = Folder(tmp_path / "work", seed, ["results/sample/tables/table2.csv"])
    folder.finish()
    folder.upheave(rounds=4)
    folder.check()
