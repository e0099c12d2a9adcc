"""Cutting a run of words and slots into sentences."""

from collections.abc import Iterable, Sequence

from regbench.discourse import Reference, Sentence, Token, Word

PLAIN_STOPS = (".", "!", "?")
_STOPS = frozenset([*PLAIN_STOPS, *"\u3002\uff01\uff1f"])
_CLOSERS = frozenset("\"')]\u201d\u2019")


def sentences(tokens: Iterable[Token], paragraph: int) -> list[Sentence]:
    """End a sentence where a stop and a space stand before something that can start one."""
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


def sentences_at_every_stop(tokens: Sequence[Token]) -> tuple[Sentence, ...]:
    """End a sentence at each stop. This is the variant for WebNLG, whose case is not reliable."""
    cut, start = [], 0
    for end, token in enumerate(tokens, 1):
        if end == len(tokens) or (isinstance(token, Word) and token.text in PLAIN_STOPS):
            cut.append(Sentence(tuple(tokens[start:end])))
            start = end
    return tuple(cut)
