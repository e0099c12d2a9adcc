"""Users' files as text, however they were saved."""

import codecs
import math
from pathlib import Path

from regbench.errors import InputError
from regbench.storage.files import read_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # the first that fits; the last always does


def encoding_of(data: bytes) -> str:
    """One in which the bytes can be read and written back unchanged, byte-order mark included."""
    from charset_normalizer import from_bytes  # a plugin's conda env need not have it

    # Text is never turned down for looking odd, so a short sample of it is enough.
    matches = from_bytes(data, 1, 16, math.inf, _ENCODINGS, preemptive_behaviour=False)
    fitting = {name for match in matches for name in match.could_be_from_charset}
    name = min(fitting, key=_ENCODINGS.index)
    byte_order = "_be" if data.startswith(codecs.BOM_UTF16_BE) else "_le"
    return name + byte_order if name == "utf_16" else name


def decode(data: bytes, path: Path | str) -> str:
    """UTF-8, UTF-16 with a byte-order mark, or Windows-1252. Line ends become LF."""
    encoding = encoding_of(data)
    # Latin-1 was chosen only for a byte that Windows-1252 leaves undefined.
    text = data.decode(encoding.replace("latin_1", "cp1252"), errors="replace").removeprefix(
        "\ufeff"
    )
    if "\0" in text:
        raise InputError("is not a text file, or is cut short; save it as UTF-8 text", path)
    # A file that also holds real UTF-8 characters is damaged, and would be misread in silence.
    if not encoding.startswith("utf") and not data.decode(errors="ignore").isascii():
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise InputError("is not valid Unicode; save it as UTF-8", path, line)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
