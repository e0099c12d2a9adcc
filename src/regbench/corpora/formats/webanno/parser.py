"""One file of WebAnno TSV 3: its layers and rows, as INCEpTION's user guide defines them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from regbench.corpora.reading import RawFile
from regbench.corpora.standoff.marked import Stretch
from regbench.corpora.standoff.offsets import indices_by_offset
from regbench.errors import InputError
from regbench.storage.decoding import decode
from regbench.storage.tables import unquoted_cells

_FORMAT = re.compile(r"#FORMAT=WebAnno TSV 3(\.\d+)?")
_LAYER = re.compile(r"#T_(SP|CH|RL)=([^|]+)\|?(.*)")
_ROW = re.compile(r"(\d{1,9})-(\d{1,9})(\.\d+)? *\t *(\d{1,9})-(\d{1,9}) *(?:\t|$)")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")


class Layer(NamedTuple):
    kind: str  # SP for spans, CH for chains or RL for relations
    name: str  # with its package
    columns: dict[str, int]  # by feature; a layer with no feature has one column, named ""

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]


class Row(NamedTuple):
    """A token, or a part of one."""

    line: int
    id: str
    stretch: Stretch  # of Table.text
    cells: list[str]
    is_token: bool


@dataclass
class Table:
    """One text. It is put together from its tokens, with a space wherever their offsets part."""

    line: int
    layers: list[Layer] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    text: str = ""
    gaps: dict[int, int] = field(default_factory=dict)  # before each sentence, by its start


class _Line(NamedTuple):
    number: int
    sentence: int
    token: int
    start: int  # in UTF-16's units
    end: int
    word: str
    row: Row


def unescaped(text: str) -> str:
    """Undo the escapes of a value or a text. Before version 3.2 they were Java's."""

    def character(escape: re.Match[str]) -> str:
        if len(escape[1]) > 1:
            return chr(int(escape[1][1:], 16))
        return " " if escape[1] in "tnrfb" else escape[1]

    plain = _ESCAPE.sub(character, text)
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def parse_webanno(file: RawFile) -> Iterator[Table]:
    """Yield the file's text, or its texts if several files were joined."""
    # The accents stay as they are, since the offsets count them so.
    lines = unquoted_cells(decode(file.data, file.place).split("\n"))
    numbered = [(n, line.strip(" \t")) for n, line in enumerate(lines, 1) if line.strip()]
    if not numbered:
        raise InputError("is empty", file.place, 1)
    if not _FORMAT.fullmatch(numbered[0][1]):
        cause = "should start with '#FORMAT=WebAnno TSV 3.3'; export it as WebAnno TSV v3"
        raise InputError(cause, file.place, numbered[0][0])
    starts = [index for index, (_, line) in enumerate(numbered) if _FORMAT.fullmatch(line)]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield _table(numbered[start:end], file.place)


def _table(lines: list[tuple[int, str]], place: str) -> Table:
    table, width = Table(lines[0][0]), 0
    sentences: list[tuple[int, str, list[_Line]]] = []  # each one's line, text and rows
    for number, line in lines:
        if layer := _LAYER.fullmatch(line):
            features = layer[3].split("|")
            # Two slot features may name the same layer as their target.
            names = [f if f not in features[:n] else f"{f}:{n}" for n, f in enumerate(features)]
            columns = {name: width + n for n, name in enumerate(names)}
            table.layers.append(Layer(layer[1], layer[2], columns))
            width += len(features)
        elif line.startswith("#Text="):
            goes_on = sentences and not sentences[-1][2]
            first, before, _ = sentences.pop() if goes_on else (number, "", [])
            sentences.append((first, f"{before} {line.removeprefix('#Text=')}", []))
        elif not line.startswith("#"):
            row = _line(number, line, width, place)
            if not sentences or any(row.sentence != r.sentence for r in sentences[-1][2][:1]):
                sentences.append((number, "", []))
            sentences[-1][2].append(row)
    words: list[str] = []
    length = end = 0
    for number, text, rows in sentences:
        _check_sentence(number, text, rows, place)
        for row in rows:
            if row.row.is_token:
                token, is_glued = row, row.start == end and length
                words.append(row.word if is_glued else f" {row.word}")
                length += len(words[-1])
                if row is rows[0]:
                    table.gaps[length - len(row.word)] = row.start - end
                end = row.end
            start, stop = _within(token, row, place)
            first = length - len(token.word)
            table.rows.append(row.row._replace(stretch=(first + start, first + stop)))
    table.text = "".join(words)
    return table


def _line(number: int, line: str, width: int, place: str) -> _Line:
    if not (row := _ROW.match(line)):
        cause = f"{line[:40]!r} should start with a token's number and offsets, as in '1-1<tab>0-3'"
        raise InputError(cause, place, number)
    word, *cells = (cell.strip() for cell in line[row.end() :].split("\t"))
    if len(cells) < width or any(cell.strip("_") for cell in cells[width:]):
        cause = f"has {len(cells) + 3} columns, where the #T_ lines declare {width + 3}"
        raise InputError(cause, place, number)
    start, end = int(row[4]), int(row[5])
    if "\\" in word and len(word.encode("utf-16-le")) != 2 * (end - start):  # earlier versions
        word = unescaped(word)
    parsed = Row(number, row[0].split()[0], (0, 0), cells, not row[3])
    return _Line(number, int(row[1]), int(row[2]), start, end, word, parsed)


def _check_sentence(number: int, text: str, rows: list[_Line], place: str) -> None:
    """Refuse a sentence that has lost a row, or whose tokens a spreadsheet has changed."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text)))

    count = 0
    for row in rows:
        count += row.row.is_token
        if row.token != count or not count:
            cause = f"is token {row.row.id}, where {row.sentence}-{max(count, 1)} is due"
            raise InputError(cause, place, row.number)
    tokens = letters(" ".join(row.word for row in rows if row.row.is_token))
    if text and tokens not in (letters(unescaped(text)), letters(text)):
        cause = "the sentence's rows do not have the words of its text; is the file cut short?"
        raise InputError(cause, place, number)


def _within(token: _Line, row: _Line, place: str) -> Stretch:
    """Return the slice of a token that a row stands for."""
    if row is token:
        return 0, len(token.word)
    if not row.word:
        return 0, 0
    indices = indices_by_offset(token.word, "utf-16-le")
    start = indices.get(row.start - token.start, -1)
    if not token.word.startswith(row.word, start) and (start := token.word.find(row.word)) < 0:
        raise InputError(f"{row.word!r} is no part of the token {token.word!r}", place, row.number)
    return start, start + len(row.word)
