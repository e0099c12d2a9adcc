"""Reading JSON lines, or a JSON list of objects, as the rows of a table."""

import json
import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from regbench.errors import InputError
from regbench.storage.files import parse_json
from regbench.storage.tables import Row

_BETWEEN = re.compile(r"[\s,\[\]]*")  # two objects
_TEXTS = ("id", "prediction", "form", "export")


def _objects(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    """Yield each value with the number of its first line. It may be indented over several."""
    decoder, end, line, counted = json.JSONDecoder(), 0, 1, 0
    while (gap := _BETWEEN.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            end = decoder.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            end = len(text)  # and `parse_json` names the fault
        try:
            yield line, parse_json(text[start:end], path)
        except InputError as error:
            raise InputError(error.cause, path, line + (error.line or 1) - 1) from None


def _cells(record: dict[str, Any]) -> dict[str, str]:
    """Turn an object into cells. Nulls are left out, and `probabilities` become p_name etc."""
    named = {key.strip().lower(): value for key, value in record.items()}
    if isinstance(chances := named.get("probabilities"), dict):
        named |= {f"p_{form.lower()}": chance for form, chance in chances.items()}
    cells = {}
    for key, value in named.items():
        if value is None or (isinstance(value, float) and math.isnan(value)):
            continue
        if key in _TEXTS and type(value) not in (str, int):
            raise InputError(f"{key} is {json.dumps(value)[:60]}, and should be a string")
        parts = value if isinstance(value, list) else [value]
        cells[key] = " ".join(" ".join(map(str, parts)).split())
    return cells


def json_rows(text: str, path: Path, missing: Callable[[list[str]], list[str]]) -> list[Row]:
    """Read a row from each object. `missing` lists the keys that one lacks."""
    rows = []
    for line, record in _objects(text, path):
        if not isinstance(record, dict):
            raise InputError("should have one JSON object on each line", path, line)
        try:
            cells = _cells(record)
        except InputError as error:
            raise InputError(error.cause, path, line) from None
        if lacking := missing(list(cells)):
            raise InputError(f"has no value for {' or '.join(lacking)}", path, line)
        rows.append(Row(line, cells))
    if not rows:
        raise InputError("is empty", path, 1)
    return rows
