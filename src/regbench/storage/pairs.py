"""Reading pairs of an answer and a prediction, from a table or from two files of whole texts."""

import csv
import re
import unicodedata
from pathlib import Path

from regbench.errors import InputError
from regbench.storage.decoding import read_text
from regbench.storage.tables import QUOTED_CELL, as_plain_text, read_table

_BETWEEN_TEXTS = re.compile(r"\t|\|\|\|")
_UNCURLED = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """Return each answer with its prediction, from the columns `gold` and `prediction`."""
    rows = read_table(path, ["gold", "prediction"])
    for row in rows:
        if not row["gold"]:
            cause = "has a prediction but no gold answer; if the answer is to say nothing, write _"
            raise InputError(cause, path, row.line)
    return [_pair(row["gold"], row["prediction"]) for row in rows]


def _pair(gold: str, prediction: str) -> tuple[str, str]:
    """Pair two texts. They count as the same if they differ only by what saving a file changes."""
    plain = {unicodedata.normalize("NFC", text).translate(_UNCURLED) for text in (gold, prediction)}
    return gold, gold if len(plain) == 1 else prediction


def read_text_pairs(file: Path, gold: Path) -> list[tuple[str, str]]:
    """Pair each gold text with the system's, which may be empty, even on the last line."""
    ours, wanted = _lines(file), _lines(gold)
    size = max(_last_filled_line(ours), _last_filled_line(wanted))
    if min(len(ours), len(wanted)) < size or _last_filled_line(wanted) < size:
        counts = min(len(ours), size), _last_filled_line(wanted)
        cause = f"has {counts[0]:,} texts, but {gold} has {counts[1]:,}"
        raise InputError(cause, file, min(counts) + 1)
    pairs = []
    for number, pair in enumerate(zip(wanted[:size], ours[:size], strict=True), 1):
        if pair[1] and not pair[0]:
            raise InputError(f"has no text, though {file} has one on this line", gold, number)
        if pair[0]:  # a line that is blank in both only sets the texts apart
            pairs.append(_pair(*pair))
    return pairs


def _last_filled_line(lines: list[str]) -> int:
    return max(number for number, line in enumerate(lines, 1) if line)


def _lines(path: Path) -> list[str]:
    text = read_text(path)
    if fenced := re.fullmatch(r"\s*```[a-z]*\n(.*\n)```\s*", text, re.DOTALL):
        text = fenced[1]
    lines = [line.strip() for line in as_plain_text(text).removesuffix("\n").split("\n")]
    if not any(lines):
        raise InputError("is empty", path, 1)
    for number, line in enumerate(lines, 1):
        if mark := _BETWEEN_TEXTS.search(line):
            cause = (
                f"has {'|||' if mark[0] == '|||' else 'a tab'} within the line, as if it had "
                "several columns; give one text on each line, with no id and no second reference"
            )
            raise InputError(cause, path, number)
    if _has_columns(list(filter(None, lines)), path):
        cause = "has several columns on every line; give one text on each line, and nothing else"
        raise InputError(cause, path, 1)
    return [" ".join(line.split()) for line in _unquoted(lines)]


def _has_columns(lines: list[str], path: Path) -> bool:
    """Tell whether commas separate columns. Only a .csv file or quoted cells show that they do."""
    for delimiter in ",;":
        widths = {len(next(csv.reader([line[:100_000]], delimiter=delimiter))) for line in lines}
        has_cells = any(f'"{delimiter}"' in line for line in lines)
        if len(widths) == 1 and widths != {1} and (has_cells or path.suffix.lower() == ".csv"):
            return True
    return False


def _unquoted(lines: list[str]) -> list[str]:
    """Undo a spreadsheet's quoting of texts that hold a quotation mark or, in CSV, a comma."""
    quoted = [line for line in lines if '"' in line]
    if not all(QUOTED_CELL.fullmatch(line) for line in quoted):
        return lines
    doubles = any('""' in line[1:-1] for line in quoted)
    by_comma = len(quoted) > 1 and all(('"' in line) == ("," in line) for line in lines)
    if not (doubles or by_comma):
        return lines
    return [line[1:-1].replace('""', '"') if '"' in line else line for line in lines]
