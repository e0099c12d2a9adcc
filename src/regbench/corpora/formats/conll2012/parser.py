"""One file in the layout of CoNLL-2012: its parts, with their rows, names and mentions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from regbench.corpora.chains.ontonotes import Link, Name
from regbench.corpora.reading import RawFile
from regbench.errors import InputError
from regbench.storage.conll2012 import BLANK_CELLS, WORD_COLUMN, Bracketed, Token, parse_parts

_TAG, _TREE, _NAME = 4, 5, 10  # the columns after the word's
_POTSDAM_HEADER = "__); __"  # what is taken for the name in `#begin document (__); __`


class Row(NamedTuple):
    line: int
    word: str
    tag: str
    tree: str  # its piece, with * for the word


@dataclass
class Part:
    document: str
    has_id: bool  # if not, it is named after its file
    number: int
    place: str
    line: int
    sentences: list[list[Row]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)
    across_sentences: list[str] = field(default_factory=list)  # the chain of each such mention


def parse_conll2012(file: RawFile) -> Iterator[Part]:
    for parsed in parse_parts(file.text(), file.place, _columns):
        is_potsdams = parsed.document == _POTSDAM_HEADER
        given = "" if is_potsdams else parsed.document
        name = file.path.stem if is_potsdams else given or file.name.rpartition(".")[0]
        if not parsed.sentences:
            raise InputError(f"{name} has no words", file.place, parsed.line)
        part = Part(name, bool(given), parsed.number, file.place, parsed.line)
        for sentence in parsed.sentences:
            _add_sentence(part, sentence)
        _add_links(part, parsed.mentions, may_cross=is_potsdams)
        yield part


def _columns(line: str) -> list[str]:
    """Split a line. With tabs, an empty last column has been trimmed away."""
    columns = [column.strip() for column in line.split("\t")] if "\t" in line else line.split()
    if columns[0].isdecimal() and set(columns[2:-1]) == {"_"}:
        # The Potsdam corpus has the word second, and a bare number on each word inside a mention.
        brackets = "|".join(mark for mark in columns[-1].split("|") if not mark.isdecimal())
        return ["", "", columns[0], columns[1], brackets]
    if "\t" not in line:
        return columns
    has_coreference = len(columns) > WORD_COLUMN + 1 and not columns[-1].endswith(("*", "*)"))
    return columns if has_coreference else [*columns, ""]


def _add_sentence(part: Part, block: list[Token]) -> None:
    rows: list[Row] = []
    for number, columns in block:
        if len(columns) <= WORD_COLUMN + 1 or not columns[WORD_COLUMN]:
            cause = "should have a document, a part, a number, a word and, last, its coreference"
            raise InputError(cause, part.place, number)
        tag, tree = (_cell(columns, index) for index in (_TAG, _TREE))
        rows.append(Row(number, columns[WORD_COLUMN], tag, tree if "*" in tree else ""))
    kind, first = "", 0
    for index, (_, columns) in enumerate(block):
        if opening := re.match(r"\((\w+)", cell := _cell(columns, _NAME)):
            kind, first = opening[1], index
        if kind and cell.endswith(")"):
            part.names.append(Name(len(part.sentences), kind, first, index))
            kind = ""
    part.sentences.append(rows)


def _cell(columns: list[str], index: int) -> str:
    return columns[index] if index < len(columns) - 1 and columns[index] not in BLANK_CELLS else ""


def _add_links(part: Part, mentions: list[Bracketed], may_cross: bool) -> None:
    places = [(number, i) for number, rows in enumerate(part.sentences) for i in range(len(rows))]
    for chain, start, end, _ in mentions:
        (sentence, first), (last_sentence, last) = places[start], places[end - 1]
        if last_sentence != sentence and may_cross:
            part.across_sentences.append(f"{part.number}-{chain}")
            continue
        if last_sentence != sentence:
            cause = f"the mention of {chain} that opens here does not close in its sentence"
            raise InputError(cause, part.place, part.sentences[sentence][first].line)
        part.links.append(Link(part.number, "IDENT", chain, "IDENT", sentence, first, last))
