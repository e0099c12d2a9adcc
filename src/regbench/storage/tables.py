"""Reading users' tables, as a script or a spreadsheet saved them. Every value stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from regbench.errors import InputError
from regbench.storage.decoding import read_text

_HEADER_WITHIN = 20  # lines; a title may stand above it
QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
_TAB_FIELD = re.compile(rf"{QUOTED_CELL.pattern}(?= *(?:[\t\n]|\Z))|[^\t\n]+")
_RULE = re.compile(r"[\s|+:,;]*(?:[-=\u2014]+[\s|+:,;]*)++")
_BREAK = re.compile(r" ?[\t\n]\s*|[\xa0\u202f]")  # or a no-break space


@dataclass(frozen=True)
class Row:
    """A row's values by lower-cased heading. A column that the table lacks reads as empty."""

    line: int
    values: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.values.get(column, "")


def as_plain_text(text: str) -> str:
    """Remove a terminal's colours, and empty the lines of a chat's code fence."""
    return re.sub(r"\x1b\[[0-9;]*m|^```[a-z]* *$", "", text, flags=re.MULTILINE)


def read_table(path: Path, required: Sequence[str]) -> list[Row]:
    """Read the rows under the first line that names the `required` columns, in any case."""
    return read_rows(path, lambda names: [name for name in required if name not in names])


def read_rows(path: Path, missing: Callable[[list[str]], list[str]]) -> list[Row]:
    """Read the rows under the header. `missing` lists what a possible header lacks."""
    lines = as_plain_text(read_text(path)).split("\n")
    start, delimiter, names = _find_header(lines, missing, path)
    # Markdown, and tables that were printed as text, rule off the header.
    under = next((n for n in range(start + 1, len(lines)) if lines[n].strip()), start)
    if is_ruled := _is_rule(lines[under], delimiter):
        lines[under] = ""
    repeated = [name for name in names if name and names.count(name) > 1]
    if repeated:
        raise InputError(f"has the column {repeated[0]} twice", path, start + 1)
    rows, headings = [], set(names) - {""}
    records = (
        _markdown_records(lines, start)
        if is_ruled and delimiter == "|"
        else _records(lines, start, delimiter, path)
    )
    for line, fields in records:
        cells = _names(fields)
        if not "".join(fields).strip() or cells == names:
            continue
        if len(headings.intersection(cells)) > 1 and not missing(cells):
            cause = "is a second header, with other columns or another order than the first"
            raise InputError(f"{cause}; give the joined files the same columns", path, line)
        if len(fields) < len(names) and (lacking := missing(names[: len(fields)])):
            raise InputError(f"has no value for the column {lacking[0]}", path, line)
        if "".join(fields[len(names) :]).strip():
            cause = f"has {len(fields)} values, but the header names {len(names)} columns"
            raise InputError(cause, path, line)
        values = (_BREAK.sub(" ", field.strip()) for field in fields)
        rows.append(Row(line, dict(zip(names, values, strict=False))))
    if not rows:
        raise InputError("has a header but no rows", path, start + 1)
    return rows


def _names(fields: Sequence[str]) -> list[str]:
    """Turn a header's cells into names, without CSV's quotation marks or Markdown's emphasis."""
    return [unicodedata.normalize("NFC", f.strip().strip('"*`').strip().lower()) for f in fields]


def _find_header(
    lines: list[str], missing: Callable[[list[str]], list[str]], path: Path
) -> tuple[int, str, list[str]]:
    """Return the header's index among the lines, its delimiter and its names."""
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


def _is_rule(line: str, delimiter: str) -> bool:
    """Tell whether a line is a ruled one. Outside Markdown, a lone dash is a value."""
    return bool(_RULE.fullmatch(line)) and (delimiter == "|" or "---" in line or "===" in line)


def _markdown_records(lines: list[str], start: int) -> Iterator[tuple[int, list[str]]]:
    """Yield each line's number and cells. Outer bars are optional, and quotation marks are text."""
    indent = [""] if lines[start].lstrip().startswith("|") else []
    for number, line in enumerate(map(str.strip, lines[start:]), start + 1):
        is_border = _RULE.fullmatch(line) and (line.startswith("+") or "---" in line)
        if not is_border:
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            yield number, indent + [cell.replace("\\|", "|") for cell in cells]


def _is_quoted(lines: list[str]) -> bool:
    """Tell whether a tab-separated file's quotation marks are a spreadsheet's, and not text."""
    if lines[0].startswith('"'):
        return True
    # A quoted tab or line break leaves the lines with unequal numbers of tabs.
    if len({line.count("\t") for line in lines if line.strip()}) > 1:
        fields = _TAB_FIELD.findall("\n".join(lines))
    else:
        fields = [field for line in lines for field in line.split("\t")]
    quoted = [field for field in fields if '"' in field]
    if not quoted or not all(QUOTED_CELL.fullmatch(field) for field in quoted):
        return False
    quotes_commas = not any("," in field for field in fields if '"' not in field)
    reasons = '"\t\n,' if quotes_commas else '"\t\n'
    return all(any(reason in field[1:-1] for reason in reasons) for field in quoted)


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


def unquoted_cells(lines: list[str]) -> list[str]:
    """Take a spreadsheet's quotation marks off lines that hold one token in each cell."""
    cells = [cell for line in lines if '"' in line for cell in line.split("\t") if '"' in cell]
    # A token that is a quotation mark, or a quoted word, shows that no spreadsheet was at work.
    is_all_quoted = any(line.startswith('"') for line in lines)  # the first cell is no token
    has_cause = is_all_quoted or any(re.search(r'[",;#]', cell[1:-1]) for cell in cells)
    if not (has_cause and all(map(QUOTED_CELL.fullmatch, cells))):
        return lines
    return [QUOTED_CELL.sub(lambda cell: cell[0][1:-1].replace('""', '"'), line) for line in lines]


def csv_text(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Format rows as CSV in which no text can run as a spreadsheet formula."""

    def safe(value: object) -> object:
        is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if is_formula else value

    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([safe(value) for value in row] for row in rows)
    return stream.getvalue()
