import pytest
from hypothesis import given
from hypothesis import strategies as st

from regbench.errors import InputError
from regbench.storage.decoding import decode, decode_verbatim


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_unicode_is_never_taken_for_anything_else(text):
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        data = f"\ufeff{text}".encode(encoding)
        assert decode_verbatim(data, "f") == (f"\ufeff{text}", encoding)
    assert decode_verbatim(text.encode(), "f") == (text, "utf-8")


@pytest.mark.parametrize(
    "text",
    [
        '<meta charset="windows-1252">é',
        "ID3,é",
        "\x1b[1mgold\x1b[0m\x1b(B,é",
        "a " * 200_000 + "é",
    ],
    ids=["a declaration", "the mark of a binary format", "a terminal's codes", "a late letter"],
)
def test_nothing_in_utf8_text_passes_for_another_encoding(text):
    assert decode(text.encode(), "f") == text


@given(st.binary())
def test_any_bytes_are_text_or_are_refused(data):
    try:
        assert "\0" not in decode(data, "f")
    except InputError as error:
        assert error.path == "f"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Søren M\u00f6rl\u2019s \u20ac5"),
        ("cp1250", "Jiří Dvořák"),
        ("cp1250", "Łukasz Wałęsa"),
        ("cp1251", "Иван Петров"),
        ("cp1253", "Νίκος Παπάς"),
        ("cp1254", "Erdoğan I\u015f\u0131k"),
        ("cp932", "山田太郎"),
        ("gbk", "王小明"),
        ("cp949", "김민수"),
        ("utf-16-le", "Zoë, with no byte-order mark"),
    ],
)
def test_a_spreadsheet_saves_in_the_code_page_of_its_country(encoding, name):
    assert decode(f"id;name\r\np1;{name}\r\n".encode(encoding), "f") == f"id;name\np1;{name}\n"


@pytest.mark.parametrize("table", ["id;name\r\np1;{}\r\n", "id,name\n1,{}\n", "name\tage\n{}\t9\n"])
@pytest.mark.parametrize(
    "name",
    [
        "Irène",
        "Irène Joliot-Curie",
        "José Núñez",
        "Zoë",
        "João",
        "Nicolò Neri",
        "Giosuè",
        "Tor Bøe",
    ],
)
def test_a_western_name_is_read_or_refused(table, name):
    try:
        assert name in decode(table.format(name).encode("cp1252"), "f")
    except InputError as error:
        assert (error.line, "save it as UTF-8" in error.cause) == (2, True)


def test_two_likely_readings_are_both_shown():
    with pytest.raises(InputError, match="f, line 2: is not UTF-8, and may say 'Irène' or 'Irčne'"):
        decode("id;name\r\np1;Irène\r\n".encode("cp1252"), "f")


def test_chinese_that_could_be_korean_is_refused():
    with pytest.raises(InputError, match="f, line 2: is not UTF-8, and may say '健' or '숯'"):
        decode("id,name\r\np0,健 陈\r\n".encode("gbk"), "f")


def test_joined_files_lose_each_of_their_marks():
    assert decode("\ufeffa\r\n\ufeffb\r\ufeffc".encode(), "f") == "a\nb\nc"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Zoë\n".encode() + b"Zo\xeb", "f, line 2: mixes encodings"),
        ("Zoë\n".encode() + b"Ren\xe9e and Zo\xeb left.\n" * 20, "f, line 2: mixes encodings"),
        ("山田\n太郎\n".encode() + b"Ren\xe9e\n", "f, line 3: mixes encodings"),
        ("Zoë".encode("utf-16")[:-1], "f: is not a text file, or is cut short"),
        (b"PK\x03\x04\0\0", "f: is not a text file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "f: is not a text file"),
    ],
)
def test_damaged_text_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        decode(data, "f")
