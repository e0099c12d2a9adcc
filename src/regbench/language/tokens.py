"""Cutting text into tokens, and putting tokens together again.

`tokenise` gives the tokens that are compared, and `running_words` those of a document, which lose
no character. The two functions named after CoreNLP are variants that published work needs.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from regbench.discourse import Word
from regbench.language.data import any_of
from regbench.language.record import Language

_QUOTES = re.compile("``|''|[\u201c\u201d]")
_APOSTROPHES = re.compile("[\u2018\u2019`]")
_SPACED_JOINER = re.compile(r"(?<=\w) ([-/\u2013]) (?=\w)")
_ALWAYS_APART = re.compile(r"""[;()\[\]{}?!"%$]|(?<!\d)[,:]|[,:](?!\d)""")
_FINAL_STOP = re.compile(r"\.+(?=\s|$|')")
_CLOSING = re.compile(r"[.,;:?!)\]}%]+|''|\"")
_OPENING = frozenset(["(", "[", "{", "$", "``"])


@cache
def _clitic(language: Language) -> re.Pattern[str]:
    return re.compile(rf"(?<=\S){any_of(language.clitics)}(?=\s|$)", re.IGNORECASE)


def tokenise(text: str, language: Language) -> list[str]:
    """Split much as the Penn Treebank does, with the same result if the text was already split."""
    text = _APOSTROPHES.sub("'", _QUOTES.sub('"', unicodedata.normalize("NFC", text)))
    text = _SPACED_JOINER.sub(r"\1", " ".join(text.split()))
    for pattern in (_ALWAYS_APART, _FINAL_STOP, _clitic(language), _FINAL_STOP):
        text = pattern.sub(r" \g<0> ", text)
    return text.split()


@lru_cache(maxsize=2**16)
def normalise(text: str, language: Language) -> str:
    """Lower-case and tokenise an expression or a text, as it is before any comparison."""
    return " ".join(tokenise(text, language)).lower()


@cache
def _running_word(language: Language) -> re.Pattern[str]:
    endings = any_of(ending for ending in language.possessive_endings if not ending.isalpha())
    kinds = (
        rf"{any_of(language.abbreviations)}\.",
        r"(?:[^\W\d]\.)+(?!\w)",  # initials
        r"\d+(?:[.,:]\d+)+",
        rf"{endings}\b",
        r"\w+(?:-\w+)*",
        r"\S",
    )
    return re.compile(rf"({'|'.join(kinds)})(\s*)")


def running_words(text: str, language: Language) -> list[Word]:
    """Split a text into words that keep the space after them. Any before the first is dropped."""
    return [Word(word, space) for word, space in _running_word(language).findall(text)]


def keeps_full_stop(word: str, language: Language) -> bool:
    """Say whether a full stop after this word would belong to it, as to an initial."""
    return running_words(f"{word}.", language)[-1].text != "."


def tokenise_as_corenlp(text: str, language: Language) -> list[str]:
    """Tokenise, but leave its full stop on an initial or an abbreviation."""
    words: list[str] = []
    for chunk in text.split():
        for number, token in enumerate(tokenise(chunk, language)):
            if number and token == "." and keeps_full_stop(words[-1], language):
                words[-1] += token
            else:
                words.append(token)
    return words


def normalise_as_corenlp(text: str, language: Language, abbreviations: Iterable[str]) -> str:
    """Normalise, but leave its full stop on an initial or on one of these abbreviations."""
    return _parted_stop(frozenset(abbreviations)).sub(r"\1.", normalise(text, language))


@cache
def _parted_stop(abbreviations: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)([a-z](?:\.[a-z])*|{any_of(abbreviations)}) \.(?!\S)")


def spaces_after(tokens: Sequence[str], language: Language) -> list[str]:
    """Return the space that a person would put after each token, and none after the last."""
    spaces = [" "] * len(tokens)
    in_quotes = False
    for index, token in enumerate(tokens):
        if token == '"':
            in_quotes = not in_quotes
        if token in _OPENING or (token == '"' and in_quotes):
            spaces[index] = ""
        elif index and (_CLOSING.fullmatch(token) or token.lower() in language.clitics):
            spaces[index - 1] = ""
    return [*spaces[:-1], ""] if tokens else []


def plain_quotes(token: str) -> str:
    """Turn the Treebank's opening and closing quotation marks into a straight one."""
    return '"' if token in ("``", "''") else token


def detokenise(text: str, language: Language) -> str:
    """Space a tokenised text as a person would."""
    tokens = text.split()
    pairs = zip(tokens, spaces_after(tokens, language), strict=True)
    return "".join(plain_quotes(token) + space for token, space in pairs)
