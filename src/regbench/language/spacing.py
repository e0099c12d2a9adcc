"""Tokenisers differ in the spaces around punctuation. No score may depend on those."""

import re
from functools import lru_cache
from itertools import pairwise

from regbench.language.record import Language
from regbench.language.tokens import normalise

_PIECE = re.compile(r"\w+|\S")
_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_TREEBANK_BRACKET = re.compile("|".join(_BRACKETS), re.IGNORECASE)
_JOINERS = "-/\u2013"


def _normalised(text: str, language: Language) -> str:
    return normalise(
        _TREEBANK_BRACKET.sub(lambda match: _BRACKETS[match[0].lower()], text), language
    )


@lru_cache(maxsize=2**16)
def pieces(text: str, language: Language) -> tuple[str, ...]:
    """Split a text into words and single marks. Two expressions are the same if these are."""
    return tuple(_PIECE.findall(_normalised(text, language)))


def _gaps(text: str, language: Language) -> dict[tuple[str, str], str]:
    neighbours = pairwise(_PIECE.finditer(_normalised(text, language)))
    return {(a[0], b[0]): " " * (b.start() - a.end()) for a, b in neighbours}


def _usual_gap(left: str, right: str, language: Language) -> str:
    is_clitic = left == "'" and any(clitic.endswith(left + right) for clitic in language.clitics)
    return "" if is_clitic or left in _JOINERS or right in _JOINERS else " "


@lru_cache(maxsize=2**16)
def respaced(prediction: str, gold: str, language: Language, label: str = "") -> str:
    """Normalise a prediction, and space each mark as the answer does, or else the label."""
    written = pieces(prediction, language)
    if written == pieces(gold, language):
        return normalise(gold, language)
    known = _gaps(label, language) | _gaps(gold, language)
    gaps = ["", *(known.get(pair, _usual_gap(*pair, language)) for pair in pairwise(written))]
    return "".join(gap + piece for gap, piece in zip(gaps, written, strict=False))
