"""Between text as people write it and the tokens that are compared."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_QUOTES = re.compile("``|''|[\u201c\u201d]")
_APOSTROPHES = re.compile("[\u2018\u2019`]")
_SPACED_JOINER = re.compile(r"(?<=\w) ([-/\u2013]) (?=\w)")
_ALWAYS_APART = re.compile(r"""[;()\[\]{}?!"%$]|(?<!\d)[,:]|[,:](?!\d)""")
_FINAL_STOP = re.compile(r"\.+(?=\s|$|')")
_CLITIC = re.compile(r"(?<=\S)(n't|'(?:s|re|ve|ll|d|m)?)(?=\s|$)", re.IGNORECASE)
_CLOSING = re.compile(r"[.,;:?!)\]}%]+|''|n't|'(?:s|re|ve|ll|d|m)?", re.IGNORECASE)
_OPENING = frozenset(["(", "[", "{", "$", "``"])


def tokenise(text: str) -> list[str]:
    """Split much as the Penn Treebank does, with the same result if the text was already split."""
    text = _APOSTROPHES.sub("'", _QUOTES.sub('"', unicodedata.normalize("NFC", text)))
    text = _SPACED_JOINER.sub(r"\1", " ".join(text.split()))
    for pattern in (_ALWAYS_APART, _FINAL_STOP, _CLITIC, _FINAL_STOP):
        text = pattern.sub(r" \g<0> ", text)
    return text.split()


@lru_cache(maxsize=2**16)
def normalise(text: str) -> str:
    """The form in which expressions and texts are compared: lower-cased and tokenised."""
    return " ".join(tokenise(text)).lower()


def spaces_after(tokens: Sequence[str]) -> list[str]:
    """The space that a person would put after each token; none after the last."""
    spaces = [" "] * len(tokens)
    in_quotes = False
    for index, token in enumerate(tokens):
        if token == '"':
            in_quotes = not in_quotes
        if token in _OPENING or (token == '"' and in_quotes):
            spaces[index] = ""
        elif index and (token == '"' or _CLOSING.fullmatch(token)):
            spaces[index - 1] = ""
    return [*spaces[:-1], ""] if tokens else []


def plain_quotes(token: str) -> str:
    return '"' if token in ("``", "''") else token


def detokenise(text: str) -> str:
    tokens = text.split()
    pairs = zip(tokens, spaces_after(tokens), strict=True)
    return "".join(plain_quotes(token) + space for token, space in pairs)
