"""Running text with slots in it, cut into words and sentences. No character is lost."""

import re
from collections.abc import Iterable

from regbench.discourse import Reference, Sentence, Token, Word

_ABBREVIATIONS = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Inc|Co|Corp|Ltd|Gen|Col|Lt|Capt|Rev|No|vs|ca|approx"
_WORD = re.compile(
    rf"((?:{_ABBREVIATIONS})\.|(?:[^\W\d]\.)+(?!\w)|\d+(?:[.,:]\d+)+|['\u2019]s\b|\w+(?:-\w+)*|\S)(\s*)"
)
_STOPS = frozenset(".!?\u3002\uff01\uff1f")
_CLOSERS = frozenset("\"')]\u201d\u2019")


def words(text: str) -> list[Word]:
    """Each word keeps the space that follows it; space before the first is the caller's."""
    return [Word(word, space) for word, space in _WORD.findall(text)]


def sentences(tokens: Iterable[Token], paragraph: int) -> list[Sentence]:
    runs: list[list[Token]] = [[]]
    stopped = False
    for token in tokens:
        continues = isinstance(token, Word) and (token.text[0].islower() or token.text in ",;:")
        if stopped and runs[-1][-1].space and not continues:
            runs.append([])
        runs[-1].append(token)
        text = "" if isinstance(token, Reference) else token.text
        stopped = text in _STOPS or (stopped and text in _CLOSERS and len(runs[-1]) > 1)
    return [Sentence(tuple(run), paragraph) for run in runs if run]
