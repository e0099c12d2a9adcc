from upheavals import Folder


def test_any_sequence_of_edits_copies_restores_and_kills_ends_as_a_clean_run(tmp_path):
    folder = Folder(tmp_path / "work", 1, ["results/sample/tables/table2.csv"])
    folder.finish()
    folder.upheave(rounds=6)  # so each kind of event happens once
    folder.check()
