"""Turning the bytes of users' files into text, in whatever encoding they were saved."""

import codecs
import re
from pathlib import Path

from regbench.errors import InputError
from regbench.storage.files import read_bytes

_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_CELL_WORD = re.compile(r"[^ \t\r,;]+")
# By how much of chardet's confidence another code page must beat Windows-1252, the commonest. With
# less, a table of a few names is about as likely to be in the one as in the other.
_CLEAR_LEAD, _CLEAR_LEAD_OF_ONE_LETTER = 0.015, 0.045


def _guess(data: bytes) -> tuple[str, str]:
    """Return the likeliest codec, and its rival if the bytes are too few to tell the two apart."""
    import chardet  # a plugin's conda env need not have it

    era = chardet.EncodingEra.MODERN_WEB
    ranked = chardet.detect_all(data, True, encoding_era=era, max_bytes=len(data) + 1)
    confidence = {codecs.lookup(r["encoding"] or "utf-8").name: r["confidence"] for r in ranked}
    best = next(iter(confidence))
    if best in ("utf-16", "utf-32"):
        return best + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"), ""
    if best == "utf-8-sig" or (data.isascii() and b"\0" not in data):
        return "utf-8", ""
    if best.startswith("utf"):
        return best, ""
    if best == "cp949":  # most Chinese names are valid Korean too
        return best, "gb18030" * (4 * confidence.get("gb18030", 0) > confidence[best])
    has_one_letter = len(set(b"".join(_BEYOND_ASCII.findall(data)))) == 1
    lead = confidence[best] - confidence.get("cp1252", -1)
    is_close = lead < (_CLEAR_LEAD_OF_ONE_LETTER if has_one_letter else _CLEAR_LEAD)
    has_single_bytes = len(data.decode(best, "replace")) == len(data)
    return best, "cp1252" * (is_close and has_single_bytes)


def encoding_of(data: bytes) -> str:
    """Name the codec of `data`. It keeps a byte-order mark, so the text can be written back."""
    return _guess(data)[0]


def decode_verbatim(data: bytes, path: Path | str) -> tuple[str, str]:
    """Return the text, with its byte-order mark and line ends as they are, and its encoding."""
    encoding, rival = _guess(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = None
    if "\0" in (data.decode("latin-1") if text is None else text):
        raise InputError("is not a text file, or is cut short; save it as UTF-8 text", path)
    if text is None or (not encoding.startswith("utf") and _has_utf8(data, text)):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise InputError("mixes encodings, or is damaged; save it as UTF-8", path, line)
    if rival:
        _refuse_two_readings(data.decode(rival, "replace"), text, path)
    return text, encoding


def _refuse_two_readings(first: str, second: str, path: Path | str) -> None:
    for number, lines in enumerate(zip(first.split("\n"), second.split("\n"), strict=False), 1):
        for one, other in zip(*map(_CELL_WORD.findall, lines), strict=False):
            if one != other:
                cause = (
                    f"is not UTF-8, and may say {one[:40]!r} or {other[:40]!r}; save it as UTF-8"
                )
                raise InputError(cause, path, number)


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
