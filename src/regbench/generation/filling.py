"""Filling the slots of a user's own text, so that a reader would accept the result."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from regbench.errors import InputError
from regbench.generation.advice import ask
from regbench.generation.analysis import analyse
from regbench.generation.choosing import choose
from regbench.generation.parser import find_parser
from regbench.generation.reading.entity_table import EntityTable, Rows, entity_table
from regbench.generation.reading.markup import markup_named
from regbench.generation.reading.prose import read_prose
from regbench.generation.reading.slots import read_slots
from regbench.language.detection import lacks_function_words
from regbench.language.registry import ENGLISH
from regbench.systems.base import System


class Choice(NamedTuple):
    line: int
    label: str
    text: str
    reason: str


class Generated(NamedTuple):
    text: str
    choices: list[Choice]


def _spliced(text: str, replacements: Sequence[tuple[int, int, str]]) -> str:
    parts, done = [], 0
    for start, end, replacement in sorted(replacements):
        parts += [text[done:start], replacement]
        done = end
    return "".join(parts) + text[done:]


def generate(
    text: str,
    system: System,
    parser: Path | str | None = None,
    source: str = "the text",
    *,
    entities: EntityTable | Path | str | Rows | None = None,
    markup: str = "text",
) -> Generated:
    """Fill each [[slot]] of `text`. Everything outside the slots comes back as it was.

    `parser` is a spaCy model, or "none"; by default a small one is fetched into the user's cache.
    `entities` is the path of a table, its rows, or a mapping from each id or name to its
    attributes. `markup` is text, markdown or html. The result has the filled `text`, and
    `choices` with the reason for each expression. The default parser is imported without torch,
    so import spaCy first if your program needs its transformer models too.
    """
    table, language = entity_table(entities), markup_named(markup)
    plain = re.sub(r"\r(?!\n)", "\n", text).replace("\ufeff", " ")  # neither moves anything
    pieces = list(language.pieces(plain))
    replacements = [(piece.start, piece.end, "") for piece in pieces if piece.kind == "escape"]
    choices = []
    if slots := read_slots(plain, pieces, language, table, source):
        loaded = find_parser(parser)  # first, as it decides how spaCy is imported
        prose = read_prose(plain, pieces, slots)
        if lacks_function_words([token.text for s in prose for token in s.tokens], ENGLISH):
            raise InputError("is not English, the only language that can be filled", source)
        analysis = analyse(prose, loaded)
        decisions = choose(analysis, ask(system, analysis))
        for slot, (_, words, reason, ending) in zip(slots, decisions, strict=True):
            replacements.append((slot.start, slot.end, slot.markup.escape(words) + ending))
            shown = words + slot.markup.unescape(ending)
            choices.append(Choice(slot.line, slot.referent.name, shown, reason))
    return Generated(_spliced(text, replacements), choices)
