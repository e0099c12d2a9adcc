"""Corrections to raw files, kept as small YAML files and applied whenever those are read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from regbench.corpora.reading import RawFile
from regbench.errors import InputError
from regbench.storage.decoding import decode
from regbench.storage.files import read_bytes
from regbench.storage.yaml_files import TextLoader, parse_yaml

_DECLARATION = re.compile(rb"""(?i)(\s*<\?xml[^>]*encoding\s*=\s*["'])(?!utf)([\w.-]+)""")


class Fix(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    file: str  # its path, or enough of the end of its path to tell it from the others
    find: str
    replace: str
    count: int = 1
    why: str = ""


def read_fix(path: Path) -> Fix:
    try:
        text = RawFile(path.name, str(path), read_bytes(path)).text()  # as the corpus is read
        return msgspec.convert(parse_yaml(text, path, TextLoader), Fix, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"should be a fix, with file, find and replace: {error}", path) from None
    except InputError as error:
        is_several = "given twice" in error.cause or "another document" in error.cause
        advice = "; each fix needs a file of its own" if is_several else ""
        raise InputError(error.cause + advice, path, error.line) from None


def _as_unicode(file: RawFile) -> str:
    """Decode a file. It is passed on in UTF-8, so XML must stop declaring another encoding."""
    if declaration := _DECLARATION.match(file.data):
        with suppress(LookupError, UnicodeDecodeError):  # then its reader says what is wrong
            text = file.data[declaration.end() :].decode(declaration[2].decode())
            return decode(declaration[1] + b"UTF-8" + text.encode(), file.place)
    return file.text()


def apply_fixes(files: Sequence[RawFile], fixes: Sequence[Path]) -> list[RawFile]:
    """Return the files with the fixes applied, and refuse a fix that no longer fits."""
    fixed = list(files)
    # A corpus that is split at random may have the same fix in the folder of each split.
    for fix, path in {read_fix(path): path for path in fixes}.items():
        matches = [n for n, file in enumerate(fixed) if f"/{file.name}".endswith(f"/{fix.file}")]
        if len(matches) != 1:
            cause = (
                f"{fix.file} names {len(matches)} files of {path.parent.name}, and must name one"
            )
            raise InputError(cause, path)
        file = fixed[matches[0]]
        text = _as_unicode(file)
        if not fix.find or text.count(fix.find) != fix.count:
            cause = f"{fix.find!r} is in {file.place} {text.count(fix.find)} times, not {fix.count}"
            raise InputError(f"does not apply: {cause}", path)
        fixed[matches[0]] = replace(file, data=text.replace(fix.find, fix.replace).encode())
    return fixed
