"""The parser of CoNLL-2012's layout, which corpora, keys and resolvers' output share."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from regbench.errors import InputError
from regbench.storage.tables import unquoted_cells

WORD_COLUMN = 3
BLANK_CELLS = ("", "-", "_")
_NUMBER_COLUMN = 2  # the word's number in its sentence
_BEGIN = re.compile(r"#\s*begin document\s*\(?(.*?)\)?\s*(?:;\s*(?:part\s+(\d{1,9}))?)?")
_END = re.compile(r"#\s*end document")
_BRACKET = re.compile(r"\(([\w.]+)(\))?|([\w.]+)\)")


class Token(NamedTuple):
    """A line that holds a word."""

    line: int
    columns: list[str]  # coreference is the last


class Bracketed(NamedTuple):
    """A mention, as a slice of a part's tokens, which are counted across its sentences."""

    chain: str
    start: int
    end: int
    opening: int  # how many brackets of the part opened before this one


@dataclass
class Part:
    """What stands between '#begin document' and '#end document'."""

    document: str
    number: int
    line: int
    sentences: list[list[Token]]
    mentions: list[Bracketed]  # in the order in which they close


def parse_parts(text: str, path: Path | str, split: Callable[[str], list[str]]) -> Iterator[Part]:
    """Yield the parts of a file. `split` cuts a line into its columns."""
    if not text.strip():
        raise InputError("is empty", path, 1)
    lines = enumerate(map(str.strip, unquoted_cells(text.split("\n"))), 1)
    has_parts, first_stray = False, 0
    for number, line in lines:
        if begins := _BEGIN.fullmatch(line):
            blocks = _blocks(begins[1], number, lines, path, split)
            sentences = [sentence for block in blocks for sentence in _sentences(block)]
            mentions = _mentions(sentences, path)
            yield Part(begins[1], int(begins[2] or 0), number, sentences, mentions)
            has_parts, first_stray = True, 0
        elif line and not line.startswith("#"):
            first_stray = first_stray or number  # the official scorer skips such lines too
        elif first_stray and _END.match(line):
            cause = "has words that come after no line '#begin document'"
            raise InputError(cause, path, first_stray)
    if not has_parts:
        cause = "is not CoNLL-2012, whose words come after a line '#begin document'"
        raise InputError(cause, path, first_stray or 1)


def _blocks(
    document: str,
    first_line: int,
    lines: Iterator[tuple[int, str]],
    path: Path | str,
    split: Callable[[str], list[str]],
) -> list[list[Token]]:
    """Consume the lines up to '#end document', and group their tokens by the blank lines."""
    blocks: list[list[Token]] = [[]]
    cause = f"the document {document} has no '#end document'"
    for number, line in lines:
        if not line:
            blocks.append([])
        elif not line.startswith("#"):
            blocks[-1].append(Token(number, split(line)))
        elif _BEGIN.fullmatch(line):
            raise InputError(cause, path, number)
        elif _END.match(line):
            return [block for block in blocks if block]
    raise InputError(f"{cause}, so the file is cut short", path, first_line)


def _sentences(block: list[Token]) -> list[list[Token]]:
    """Cut a block where the words' numbers start again, as they do if blank lines were lost."""
    numbers = ["".join(token.columns[_NUMBER_COLUMN : _NUMBER_COLUMN + 1]) for token in block]
    if numbers[0] not in ("0", "1") or len(set(numbers)) == 1 or not "".join(numbers).isdecimal():
        return [block]
    starts = [index for index, number in enumerate(numbers) if number == numbers[0]]
    return [block[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _mentions(sentences: list[list[Token]], path: Path | str) -> list[Bracketed]:
    tokens = [token for sentence in sentences for token in sentence]
    mentions: list[Bracketed] = []
    opened: defaultdict[str, list[Bracketed]] = defaultdict(list)
    openings = 0
    for place, (line, columns) in enumerate(tokens):
        if (cell := columns[-1]) in BLANK_CELLS:
            continue
        if _BRACKET.sub("", cell).strip("|"):
            cause = f"the last column should be coreference, such as (3) or -, and is {cell!r}"
            raise InputError(cause, path, line)
        for opening, closes_at_once, closing in _BRACKET.findall(cell):
            chain = opening or closing
            if opening:
                opened[chain].append(Bracketed(chain, place, place, openings))
                openings += 1
            elif not opened[chain]:
                raise InputError(f"closes a mention of {chain} that is not open", path, line)
            if closing or closes_at_once:
                mentions.append(opened[chain].pop()._replace(end=place + 1))
    if unclosed := [mention for stack in opened.values() for mention in stack]:
        first = min(unclosed, key=lambda mention: mention.opening)
        cause = f"opens a mention of {first.chain} that is never closed"
        raise InputError(cause, path, tokens[first.start].line)
    return mentions
