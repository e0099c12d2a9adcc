"""Tokenisers differ in the spaces around punctuation. No score may depend on those."""

import re
from functools import lru_cache
from itertools import pairwise

from regbench.language.tokens import normalise

_PIECE = re.compile(r"\w+|\S")
_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_TREEBANK_BRACKET = re.compile("|".join(_BRACKETS), re.IGNORECASE)
_JOINERS = "-/\u2013"


def _normalised(text: str) -> str:
    return normalise(_TREEBANK_BRACKET.sub(lambda match: _BRACKETS[match[0].lower()], text))


@lru_cache(maxsize=2**16)
def pieces(text: str) -> tuple[str, ...]:
    """Words and single marks. Two expressions are the same if these are."""
    return tuple(_PIECE.findall(_normalised(text)))


def _gaps(text: str) -> dict[tuple[str, str], str]:
    neighbours = pairwise(_PIECE.finditer(_normalised(text)))
    return {(a[0], b[0]): " " * (b.start() - a.end()) for a, b in neighbours}


def _usual_gap(left: str, right: str) -> str:
    is_clitic = left == "'" and right in ("s", "t", "re", "ve", "ll", "d", "m")
    return "" if is_clitic or left in _JOINERS or right in _JOINERS else " "


@lru_cache(maxsize=2**16)
def respaced(prediction: str, gold: str, label: str = "") -> str:
    """Normalised, and spaced around each mark as the answer is, or else the entity's label."""
    written = pieces(prediction)
    if written == pieces(gold):
        return normalise(gold)
    known = _gaps(label) | _gaps(gold)
    gaps = ["", *(known.get(pair, _usual_gap(*pair)) for pair in pairwise(written))]
    return "".join(gap + piece for gap, piece in zip(gaps, written, strict=False))
