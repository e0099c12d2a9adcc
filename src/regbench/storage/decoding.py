"""Turning the bytes of users' files into text, in whatever encoding they were saved."""

import codecs
import re
from pathlib import Path

from regbench.errors import InputError
from regbench.storage.files import read_bytes

_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")


def encoding_of(data: bytes) -> str:
    """Name the codec of `data`. It keeps a byte-order mark, so the text can be written back."""
    import chardet  # a plugin's conda env need not have it

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1)["encoding"]
    name = codecs.lookup(found or "utf-8").name
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be")
    return "utf-8" if name == "utf-8-sig" or (data.isascii() and b"\0" not in data) else name


def decode_verbatim(data: bytes, path: Path | str) -> tuple[str, str]:
    """Return the text, with its byte-order mark and line ends as they are, and its encoding."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = None
    if "\0" in (data.decode("latin-1") if text is None else text):
        raise InputError("is not a text file, or is cut short; save it as UTF-8 text", path)
    if text is None or (not encoding.startswith("utf") and _has_utf8(data, text)):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise InputError("mixes encodings, or is damaged; save it as UTF-8", path, line)
    return text, encoding


def _has_utf8(data: bytes, text: str) -> bool:
    """Tell whether some of the bytes that were read as `text`, in a code page, are really UTF-8."""
    are_utf8 = ["\ufffd" not in run.decode(errors="replace") for run in _BEYOND_ASCII.findall(data)]
    # In the code pages of East Asia, which take two bytes for a character, a few are by chance.
    return sum(are_utf8) > (0 if len(text) == len(data) else len(are_utf8) / 2)


def decode(data: bytes, path: Path | str) -> str:
    """Return the text with LF as its line end and without byte-order marks."""
    text, _ = decode_verbatim(data, path)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n")  # joined files each bring their mark


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
