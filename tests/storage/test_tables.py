import csv

import pytest

from regbench.errors import InputError
from regbench.storage.tables import csv_text, read_table

EXPECTED = [("Café, Quarn", "NA"), ('the "Heron"', "")]


@pytest.mark.parametrize(
    "content",
    [
        'gold\tprediction\nCafé, Quarn\tNA\nthe "Heron"\t\n'.encode(),
        '\ufeffGold\tPrediction\r\nCafé, Quarn\tNA\r\n\r\nthe "Heron"\t'.encode(),
        'gold\tprediction\n"Café, Quarn"\tNA\n"the ""Heron"""\t\n'.encode("utf-16"),
        'My run\n\ngold,prediction\n"Café, Quarn",NA\n,\n"the ""Heron""",\n'.encode(),
        'prediction;gold;\nNA;Café, Quarn;\n;"the ""Heron""";\n'.encode("cp1252"),
    ],
)
def test_however_it_was_saved(tmp_path, content):
    (tmp_path / "f").write_bytes(content)
    rows = read_table(tmp_path / "f", ["gold", "prediction"])
    assert [(row["gold"], row["prediction"]) for row in rows] == EXPECTED


def test_quotation_marks_in_a_plain_tsv_stay_text(tmp_path):
    (tmp_path / "f").write_text('id\tprediction\n1\t"Heron"\n2\t"open\n')
    assert [row["prediction"] for row in read_table(tmp_path / "f", ["id", "prediction"])] == [
        '"Heron"',
        '"open',
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: is empty"),
        ("gold\toutput\na\tb\n", "line 1: has no column prediction"),
        ("gold\tprediction\na\tb\nc\n", "line 3: has no value for the column prediction"),
        ("gold,prediction\na,b,c\n", "line 2: has 3 values"),
        ('gold,prediction\na,"b\nc,d\n', "line 2: has a stray or unclosed quotation mark"),
        ("gold\tprediction\n", "no rows"),
    ],
)
def test_faults_name_the_line(tmp_path, content, message):
    (tmp_path / "f").write_text(content)
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / "f", ["gold", "prediction"])


def test_csv_text_holds_no_formula():
    assert csv_text(["a", "b"], [["=1+1", -2.5]]) == "a,b\n'=1+1,-2.5\n"


@pytest.mark.parametrize(
    "content",
    [
        '| gold | prediction |\n|---|:-:|\n| a\\|b | "Heron" |\n| - | - |\n',
        'Run 1\n\n**gold** | **prediction**\n- | -\na\\|b | "Heron"\n| - | - |\n',
        '| gold | prediction |\n|---+---|\n| a\\|b | "Heron" |\n| - | -\n+---+---+\n',
        '```tsv\ngold\tprediction\n\x1b[32ma|b\x1b[0m\t"Heron"\n-\t-\n```\n',
        '|gold|prediction|\n\n|---|---|\n\n|a\\|b|"Heron"|\n|---|---|\n|-|-|\n',
        '|gold|prediction|\n|---|---|\n|a\\|b|"Heron"|\n\n|gold|prediction|\n|:---|---:|\n|-|-|\n',
        'gold\tprediction\n----\t----\na|b\t"Heron"\n-\t-\n',
    ],
)
def test_rules_fences_and_colours_are_not_values(tmp_path, content):
    (tmp_path / "f").write_text(content)
    rows = read_table(tmp_path / "f", ["gold", "prediction"])
    assert [(row["gold"], row["prediction"]) for row in rows] == [("a|b", '"Heron"'), ("-", "-")]


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize(
    "value", ["Ada\nVenn", "Ada\xa0Venn", "Ada\tVenn", "Ada\r\n\r\nVenn", 'the "Heron"\nII']
)
def test_whatever_the_csv_module_writes(tmp_path, delimiter, value):
    with (tmp_path / "f").open("w", newline="") as stream:
        table = [("gold", "prediction"), ("a, b", value), (value, "she")]
        csv.writer(stream, delimiter=delimiter).writerows(table)
    rows = read_table(tmp_path / "f", ["gold", "prediction"])
    flat = " ".join(value.split())
    assert [(row["gold"], row["prediction"]) for row in rows] == [("a, b", flat), (flat, "she")]


def test_stray_quotation_marks_do_not_join_the_rows_of_a_tsv(tmp_path):
    (tmp_path / "f").write_text('id\tprediction\n1\t"open\n2\tshut"\n')
    assert len(read_table(tmp_path / "f", ["id", "prediction"])) == 2


@pytest.mark.parametrize("second", ["prediction,gold,", "Gold,system,Prediction"])
def test_joined_files_with_other_columns_are_refused(tmp_path, second):
    (file := tmp_path / "p.csv").write_text(f"gold,prediction,note\nshe,she,\n{second}\nhe,it,\n")
    with pytest.raises(InputError, match="line 3: is a second header"):
        read_table(file, ["gold", "prediction"])
