"""Tables of entities and texts, as other programs save them."""

import io
import json

import pytest
from helpers import cli

import regbench
from regbench.cli import generate as command
from regbench.errors import InputError
from regbench.generation.reading.entity_table import entity_table
from regbench.storage import files


@pytest.fixture
def fill(tmp_path):
    def with_table(table, text, encoding="utf-8"):
        (tmp_path / "cast.csv").write_bytes(table.encode(encoding))
        return regbench.generate(text, regbench.load(), entities=tmp_path / "cast.csv").text

    return with_table


@pytest.mark.parametrize("mark", ["NA", "#N/A", "NULL", "None", "nan", "<NA>", "\\N", "-"])
def test_a_mark_of_a_missing_value_is_an_empty_cell(fill, mark):
    table, text = (
        "id,name,gender,short,description\np1,Eva Roos,{0},{0},{0}",
        "[[p1]].\n\n[[p1]] left.",
    )
    assert fill(table.format(mark), text) == fill(table.format(""), text)
    with pytest.raises(InputError, match="line 2: has no name for the id p1"):
        fill(f"id,name\np1,{mark}", text)


def test_names_and_ids_that_only_look_missing(fill):
    assert fill("id,name\nNA,Namibia\nn,Nan", "[[n]] saw [[NA]].") == "Nan saw Namibia."


def test_the_rows_of_a_data_frame():
    rows = [{"id": 7.0, "name": "Eva Roos", "gender": float("nan"), "pronoun": None}]
    assert regbench.generate("[[7]] won.", regbench.load(), entities=rows).text == "Eva Roos won."


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,pronoun\nEva,None", "line 2: its pronoun is None; write none"),
        ("name,short\nEva,#REF!", "line 2: its short is #REF!"),
        ("name,label\nEva,Eve", "line 2: gives one column twice"),
        ("id,name\n1.23E+15,Eva", "has no id 1230000000000007"),
    ],
)
def test_a_cell_that_has_lost_its_meaning_is_refused(fill, table, message):
    with pytest.raises(InputError, match=message):
        fill(table, "[[1230000000000007]] won.")


def test_an_id_that_was_saved_as_a_fraction(fill):
    table = "id;name\n7.0;Eva\n8,00;Tom\n1.1;Ida\n1.10;Max"
    assert fill(table, "[[7]], [[Tom|id=8]], [[1.1]], [[1.10]].") == "Eva, Tom, Ida, Max."


@pytest.mark.parametrize(("listed", "typed"), ["\u2019'", "'\u2019", "\u2013-"])
def test_a_row_is_found_whichever_way_its_marks_are_curled(parser, fill, listed, typed):
    text = f"[[Eva D{typed}Arcy]] won. [[Eva D{typed}Arcy]] left."
    assert fill(f"name,gender\nEva D{listed}Arcy,female", text).endswith("Arcy won. She left.")


@pytest.mark.parametrize("typed", ["Person.", "\uff50erson"])
def test_a_type_as_people_type_it(typed):
    assert entity_table({"Eva": {"type": typed}}).by_id["Eva"]["type"] == "person"


def test_a_table_in_a_code_page(fill):
    assert fill("id;name\r\nw;Lech Wałęsa\r\n", "[[w]] won.", "cp1250") == "Lech Wałęsa won."


def test_a_text_that_mixes_encodings_is_refused():
    result = cli("generate", stdin="Café:\n[[José]] paid 5 ".encode() + b"\x80.\n")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "standard input, line 2: mixes encodings" in result.stderr


def test_a_line_that_mixes_encodings_spoils_no_other_of_its_batch():
    batch = '{"text": "[[Zoë]] '.encode() + b'\xe9 x"}\n' + '{"text": "[[Zoë]]"}'.encode()
    result = cli("generate", "--jsonl", stdin=batch)
    assert (result.exit_code, json.loads(result.stdout)) == (1, {"text": "Zoë"})
    assert "standard input, line 1" in result.stderr and "mixes encodings" in result.stderr


def test_standard_input_is_read_no_further_than_the_limit(monkeypatch):
    for module in (files, command):
        monkeypatch.setattr(module, "MAX_FILE_BYTES", 2**20)
    stream = io.BytesIO(b"a" * 2**22)
    result = cli("generate", stdin=stream)
    assert "standard input: is over the limit of 1 MB" in result.stderr
    assert stream.tell() < 2**21
