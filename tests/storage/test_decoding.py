import pytest
from hypothesis import given
from hypothesis import strategies as st

from regbench.errors import InputError
from regbench.storage.decoding import decode, encoding_of


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_unicode_is_never_taken_for_anything_else(text):
    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
        assert decode(f"\ufeff{text}".encode(encoding), "f") == text
    assert decode(text.encode(), "f") == text


@given(st.binary())
def test_any_bytes_can_be_written_back(data):
    assert data.decode(encoding_of(data)).encode(encoding_of(data)) == data


@pytest.mark.parametrize("text", ["é", "M\u00f6rl\u2019s \u20ac5", "\u201cÇa\u201d " * 5000])
def test_windows_1252(text):
    assert decode(text.encode("cp1252"), "f") == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Zoë\n".encode() + b"Zo\xeb", "f, line 2: is not valid Unicode"),
        ("Zoë".encode("utf-16")[:-1], "f: is not a text file, or is cut short"),
        (b"PK\x03\x04\0\0", "f: is not a text file"),
    ],
)
def test_damaged_text_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        decode(data, "f")


def test_one_undefined_byte_spoils_no_other_character():
    assert decode(b"\x93a\x94 \x81", "f") == "\u201ca\u201d \ufffd"
