import pytest

from regbench.errors import InputError
from regbench.storage.pairs import read_pairs, read_text_pairs


def test_two_tables_that_were_joined(tmp_path):
    tables = (f"gold,prediction\r\n{row}\r\n".encode("utf-8-sig") for row in ("Eva,she", "Tom,"))
    (tmp_path / "f").write_bytes(b"".join(tables))
    assert read_pairs(tmp_path / "f") == [("Eva", "she"), ("Tom", "")]


def test_curled_marks_and_split_accents_are_no_errors(tmp_path):
    (tmp_path / "f").write_text("gold,prediction\nzoë's,zoe\u0308\u2019s\nzoë,zoe\n")
    assert read_pairs(tmp_path / "f") == [("zoë's", "zoë's"), ("zoë", "zoe")]


def test_a_pair_needs_its_answer(tmp_path):
    (tmp_path / "f").write_text("gold,prediction\n_,she\n ,Tom\n")
    with pytest.raises(InputError, match="f, line 3: has a prediction but no gold answer"):
        read_pairs(tmp_path / "f")


def pairs(folder, ours, gold):
    (folder / "ours").write_text(ours)
    (folder / "gold").write_text(gold)
    return read_text_pairs(folder / "ours", folder / "gold")


@pytest.mark.parametrize(
    ("ours", "gold", "expected"),
    [
        ("a\n\n", "A\nB\n", [("A", "a"), ("B", "")]),
        ("\nb\n\n\n", "A\nB", [("A", ""), ("B", "b")]),
        ("```\n\x1b[1ma\x1b[0m\n```\n", "A", [("A", "a")]),
        ("a\t\n\nb", "A\n\nB\n\n", [("A", "a"), ("B", "b")]),
        ('"the ""Heron"""\n', '"Heron"\n', [('"Heron"', 'the "Heron"')]),
    ],
)
def test_texts_pair_by_line(tmp_path, ours, gold, expected):
    assert pairs(tmp_path, ours, gold) == expected


@pytest.mark.parametrize(
    ("ours", "gold", "message"),
    [
        ("a\n", "A\nB\n", "ours, line 2: has 1 texts, but .* has 2"),
        ("a\nb\n", "A\n\n", "ours, line 2: has 2 texts, but .* has 1"),
        ("a\nb\n", "\nB\n", "gold, line 1: has no text"),
        ("a\n", "A\tAnother\n", "gold, line 1: has a tab"),
        ("a\n", "A ||| Another\n", r"gold, line 1: has \|\|\|"),
        ("1\ta\n", "A\n", "ours, line 1: has a tab"),
        ("\n", "A\n", "ours, line 1: is empty"),
    ],
)
def test_faults_name_the_line(tmp_path, ours, gold, message):
    with pytest.raises(InputError, match=message):
        pairs(tmp_path, ours, gold)


@pytest.mark.parametrize(
    ("name", "gold"),
    [("gold.txt", '"A b.","C, d."\n"E f.","G."\n'), ("gold.csv", "A b.;C d.\nE f.;G.\n")],
)
def test_two_references_in_a_csv_are_refused(tmp_path, name, gold):
    (tmp_path / name).write_text(gold)
    (tmp_path / "ours.txt").write_text("A, b.\nE, f.\n")
    with pytest.raises(InputError, match=f"{name}, line 1: has several columns"):
        read_text_pairs(tmp_path / "ours.txt", tmp_path / name)
