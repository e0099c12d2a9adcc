"""Users' tables, as a script or a spreadsheet saved them. Every value stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from regbench.errors import InputError
from regbench.storage.decoding import read_text

_HEADER_WITHIN = 20  # lines; a title may stand above it
_QUOTED = re.compile(r'"(?:[^"]|"")*"')


@dataclass(frozen=True)
class Row:
    line: int
    values: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.values.get(column, "")


def read_table(path: Path, required: Sequence[str]) -> list[Row]:
    """The rows under the first line that names the `required` columns, in any letter case."""
    return read_rows(path, lambda names: [name for name in required if name not in names])


def read_rows(path: Path, missing: Callable[[list[str]], list[str]]) -> list[Row]:
    """`missing` says which columns a candidate for the header lacks."""
    lines = read_text(path).split("\n")
    start, delimiter, names = _find_header(lines, missing, path)
    repeated = [name for name in names if name and names.count(name) > 1]
    if repeated:
        raise InputError(f"has the column {repeated[0]} twice", path, start + 1)
    rows = []
    for line, fields in _records(lines, start, delimiter, path):
        if not any(field.strip() for field in fields) or _names(fields) == names:
            continue
        if lacking := missing(names[: len(fields)]):
            raise InputError(f"has no value for the column {lacking[0]}", path, line)
        if any(field.strip() for field in fields[len(names) :]):
            cause = f"has {len(fields)} values, but the header names {len(names)} columns"
            raise InputError(cause, path, line)
        rows.append(Row(line, {n: f.strip() for n, f in zip(names, fields, strict=False)}))
    if not rows:
        raise InputError("has a header but no rows", path, start + 1)
    return rows


def _names(fields: Sequence[str]) -> list[str]:
    return [field.strip().strip('"').strip().lower() for field in fields]


def _find_header(
    lines: list[str], missing: Callable[[list[str]], list[str]], path: Path
) -> tuple[int, str, list[str]]:
    candidates = [
        (number, delimiter, _names(next(csv.reader([line[:100_000]], delimiter=delimiter))))
        for number, line in enumerate(lines[:_HEADER_WITHIN])
        for delimiter in "\t,;|"
        if line.strip()
    ]
    if not candidates:
        raise InputError("is empty", path, 1)
    number, delimiter, names = min(candidates, key=lambda candidate: len(missing(candidate[2])))
    if lacking := missing(names):
        cause = f"has no column {' or '.join(lacking)}; this line reads {lines[number][:80]!r}"
        raise InputError(cause, path, number + 1)
    return number, delimiter, names


def _is_quoted(lines: list[str]) -> bool:
    """Whether the quotation marks of a tab-separated file are a spreadsheet's, rather than text."""
    if lines[0].startswith('"'):
        return True
    fields = [field for line in lines for field in line.split("\t")]
    quoted = [field for field in fields if '"' in field]
    if not quoted or not all(_QUOTED.fullmatch(field) for field in quoted):
        return False
    quotes_commas = not any("," in field for field in fields if '"' not in field)
    return all('"' in field[1:-1] or (quotes_commas and "," in field) for field in quoted)


def _records(
    lines: list[str], start: int, delimiter: str, path: Path
) -> Iterator[tuple[int, list[str]]]:
    if delimiter == "\t" and not _is_quoted(lines[start:]):
        yield from ((n, line.split("\t")) for n, line in enumerate(lines[start:], start + 1))
        return
    source = io.StringIO("\n".join(line.rstrip(" ") for line in lines[start:]))
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for fields in reader:
            yield line, fields
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"has a stray or unclosed quotation mark ({error})", path, line) from None


def csv_text(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """CSV in which no text can run as a spreadsheet formula."""

    def safe(value: object) -> object:
        is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if is_formula else value

    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([safe(value) for value in row] for row in rows)
    return stream.getvalue()
