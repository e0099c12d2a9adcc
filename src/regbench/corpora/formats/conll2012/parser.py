"""One file in the layout of CoNLL-2012: its parts, with their rows, names and mentions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from regbench.corpora.formats.onf.parser import Link, Name
from regbench.corpora.reading import RawFile
from regbench.errors import InputError
from regbench.storage.decoding import decode

_BEGIN = re.compile(r"#\s*begin document\s*\(?(.*?)\)?\s*(?:;\s*(?:part\s+(\d{1,9}))?)?")
_END = re.compile(r"#\s*end document")
_BRACKET = re.compile(r"\(([\w.]+)(\))?|([\w.]+)\)")
_BLANK = ("", "-", "_")
_WORD, _TAG, _TREE, _NAME = 3, 4, 5, 10  # the columns; coreference is the last


class Row(NamedTuple):
    line: int
    word: str
    tag: str
    tree: str  # its piece, with * for the word


@dataclass
class Part:
    document: str
    number: int
    place: str
    line: int
    sentences: list[list[Row]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)


def parse_conll2012(file: RawFile) -> Iterator[Part]:
    text = decode(file.data, file.place)
    if not text.strip():
        raise InputError("is empty", file.place, 1)
    if not _BEGIN.search(text):
        cause = "is not CoNLL-2012, whose words come after a line '#begin document'"
        raise InputError(cause, file.place, 1)
    part: Part | None = None
    block: list[tuple[int, list[str]]] = []
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        content = line.strip()
        if content and not content.startswith("#"):
            if part is None:
                cause = "has words that come after no line '#begin document'"
                raise InputError(cause, file.place, number)
            block.append((number, _columns(line)))
            continue
        begins, ends = _BEGIN.fullmatch(content), _END.match(content)
        if part and block and (ends or not content):
            _add_sentence(part, block)
            block = []
        if begins and part:
            raise InputError(f"{part.document} has no '#end document'", file.place, number)
        if begins:
            name = begins[1] or file.name.rpartition(".")[0]
            part = Part(name, int(begins[2] or 0), file.place, number)
        elif ends and part:
            if not part.sentences:
                raise InputError(f"{part.document} has no words", file.place, part.line)
            yield part
            part = None
    if part:
        cause = f"{part.document} has no '#end document', so the file is cut short"
        raise InputError(cause, file.place, number)


def _columns(line: str) -> list[str]:
    """With tabs, the last column may be empty, and an editor may have trimmed it away."""
    if "\t" not in line.strip():
        return line.split()
    columns = [column.strip() for column in line.strip().split("\t")]
    has_coreference = len(columns) > _WORD + 1 and not columns[-1].endswith(("*", "*)"))
    return columns if has_coreference else [*columns, ""]


def _add_sentence(part: Part, block: list[tuple[int, list[str]]]) -> None:
    rows: list[Row] = []
    for number, columns in block:
        if len(columns) <= _WORD + 1 or not columns[_WORD]:
            cause = "should have a document, a part, a number, a word and, last, its coreference"
            raise InputError(cause, part.place, number)
        tag, tree = (_cell(columns, index) for index in (_TAG, _TREE))
        rows.append(Row(number, columns[_WORD], tag, tree if "*" in tree else ""))
    _add_links(part, block)
    kind, first = "", 0
    for index, (_, columns) in enumerate(block):
        if opening := re.match(r"\((\w+)", cell := _cell(columns, _NAME)):
            kind, first = opening[1], index
        if kind and cell.endswith(")"):
            part.names.append(Name(len(part.sentences), kind, first, index))
            kind = ""
    part.sentences.append(rows)


def _cell(columns: list[str], index: int) -> str:
    return columns[index] if index < len(columns) - 1 and columns[index] not in _BLANK else ""


def _add_links(part: Part, block: list[tuple[int, list[str]]]) -> None:
    opened: defaultdict[str, list[int]] = defaultdict(list)
    for index, (number, columns) in enumerate(block):
        if (cell := columns[-1]) in _BLANK:
            continue
        if _BRACKET.sub("", cell).strip("|"):
            cause = f"the last column should be coreference, such as (3) or -, and is {cell!r}"
            raise InputError(cause, part.place, number)
        for opening, closes_at_once, closing in _BRACKET.findall(cell):
            chain = opening or closing
            if opening:
                opened[chain].append(index)
            if closing and not opened[chain]:
                cause = f"closes a mention of {chain} that is not open"
                raise InputError(cause, part.place, number)
            if closing or closes_at_once:
                span = (len(part.sentences), opened[chain].pop(), index)
                part.links.append(Link(part.number, "IDENT", chain, "IDENT", *span))
    for chain, starts in opened.items():
        if starts:
            cause = f"the mention of {chain} that opens here does not close in its sentence"
            raise InputError(cause, part.place, block[starts[0]][0])
