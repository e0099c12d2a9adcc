"""Reading and writing files, so that a final path is never half-written."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from regbench.errors import InputError

MAX_FILE_BYTES = 512 * 2**20


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, path)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None


def check_size(size: int, path: Path | str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"is over the limit of {MAX_FILE_BYTES >> 20} MB for one file", path)


def parse_json(text: str, path: Path | str) -> Any:
    try:
        value = json.loads(text)
        if "\\ud" in text or "\\uD" in text:  # half of a pair passes here, and fails when written
            json.dumps(value, ensure_ascii=False).encode()
        return value
    except json.JSONDecodeError as error:
        cause = f"is not valid JSON: {error.msg} (column {error.colno})"
        raise InputError(cause, path, error.lineno) from None
    except UnicodeEncodeError as error:
        escape = f"\\u{ord(error.object[error.start]):04x}"
        line = text.lower().partition(escape)[0].count("\n") + 1
        cause = f"has {escape}, which is only half of a character; was a text cut inside an emoji?"
        raise InputError(cause, path, line) from None
    except ValueError:
        digits = max(re.findall(r"\d+", text), key=len)
        line = text.partition(digits)[0].count("\n") + 1
        raise InputError(f"has a number of {len(digits):,} digits", path, line) from None
    except RecursionError:
        raise InputError("is nested too deeply", path) from None


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path beside `path`, for a file or a folder, and rename it on success."""
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".{path.name}.partial")
    remove(aside)
    try:
        yield aside
        if path.is_dir():
            replaced = path.with_name(f".{path.name}.replaced")
            remove(replaced)
            os.replace(path, replaced)
            remove(replaced)
        os.replace(aside, path)
    finally:
        remove(aside)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as aside:
        aside.write_bytes(text.encode())


def check_version(stored: object, supported: int, kind: str, path: Path | str) -> None:
    if not isinstance(stored, int):
        raise InputError(f"is not a regbench {kind} file", path)
    if stored > supported:
        cause = f"has {kind} format version {stored}, and this regbench reads up to {supported}"
        raise InputError(f"{cause}; upgrade regbench", path)


def write_record(
    path: Path, kind: str, content: dict[str, Any], version: int = 1, indent: int | None = None
) -> None:
    """Write JSON that says what it is and in which version of its format."""
    record = {"format": kind, "version": version, **content}
    write_text(path, json.dumps(record, ensure_ascii=False, indent=indent) + "\n")


def read_record(path: Path, kind: str, version: int = 1) -> dict[str, Any]:
    record = parse_json(read_bytes(path).decode("utf-8-sig", errors="replace"), path)
    is_ours = isinstance(record, dict) and record.pop("format", None) == kind
    check_version(record.pop("version", None) if is_ours else None, version, kind, path)
    return dict(record)


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def digest(value: object) -> str:
    """Return a short digest of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
