"""Small general edits of a label. Training shows which chains of them are worth trying."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from regbench.language.record import Language

Edit = Callable[[str], str]
_MOST_STEPS = 3


def _sub(pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Edit:
    compiled = re.compile(pattern)
    return lambda text: compiled.sub(replacement, text)


def _without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _initials(text: str) -> str:
    words = [word for word in text.split() if word[0].isupper()]
    return (
        "".join(word[0] for word in words)
        if len(words) > 1 and not re.search("[,(]", text)
        else text
    )


def _date(order: str, months: Sequence[str]) -> Edit:
    def written(match: re.Match[str]) -> str:
        return order.format(y=match[1], m=months[int(match[2]) - 1], d=int(match[3]))

    return _sub(r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b", written) if months else _unchanged


def _unchanged(text: str) -> str:
    return text


# In the order in which they may be chained. An edit that does not apply returns its input.
# Those that are `_unchanged` here need a language's words.
_EDITS: dict[str, Edit] = {
    "without its bracket": _sub(r" \([^)]*\)", ""),
    "with its bracket opened": _sub(r"\(([^)]*)\)", r"\1"),
    "with its bracket first": _sub(r"^(\D.*) \(([^)]*)\)$", r"\2 \1"),
    "with its bracket after a comma": _sub(r"^(\D.*) \(([^)]*)\)$", r"\1, \2"),
    "as its bracket alone": _sub(r"^\D.* \(([^)]*)\)$", r"\1"),
    "with its unit in words": _sub(
        r"\((\w+)\)$", lambda m: re.sub("([a-z])([A-Z])", r"\1 \2", m[1]).lower()
    ),
    "up to its comma": _sub(r", .*", ""),
    "without commas": _sub(r", ", " "),
    "with in for its comma": _unchanged,
    "with and for its last comma": _unchanged,
    "without its article": _unchanged,
    "without its number": _sub(r"^\d[\d\u2013-]* (?=[A-Z])", ""),
    "up to of": _unchanged,
    "after of": _unchanged,
    "without middle names": _sub(r"^([A-Z]\w+) [A-Z][\w. ]* ([A-Z]\w+)$", r"\1 \2"),
    "as its last word": _sub(r"^[^(,]* (\S+)$", r"\1"),
    "as its last two words": _sub(r"^[^(,]* (\S+ [^\s)]+)$", r"\1"),
    "as its first word": _sub(r"^([^\s,]+) [^(,]*$", r"\1"),
    "without its last word": _sub(r"^([^(,]*) [^\s)]+$", r"\1"),
    "without its first word": _sub(r"^[^\s,]+ ([^(,]*)$", r"\1"),
    "as initials": _initials,
    "without .0": _sub(r"(\d)\.0\b", r"\1"),
    "with thousands marked": _sub(r"(?<![\d.])\d{4,}(?=\.| [a-z(]|$)", lambda m: f"{int(m[0]):,}"),
    "as day, month and year": _unchanged,
    "as month, day and year": _unchanged,
    "with short units": _unchanged,
    "in American spelling": _unchanged,
    "without full stops": _sub(r"(?<=[A-Za-z])\.", ""),
    "without hyphens": _sub(r"(?<=[A-Za-z])-", " "),
    "with a plain dash": _sub("\u2013", "-"),
    "without accents": _without_accents,
    "in the plural": _unchanged,
    "in the singular": _unchanged,
}


@cache
def _edits(language: Language) -> dict[str, Edit]:
    return _EDITS | {
        "as day, month and year": _date("{d} {m} {y}", language.months),
        "as month, day and year": _date("{m} {d}, {y}", language.months),
        "in the plural": language.plural,
        **{name: _sub(*edit) for name, edit in language.label_edits.items()},
    }


@lru_cache(maxsize=2**14)
def variants(label: str, language: Language) -> dict[str, tuple[str, ...]]:
    """Return every text that a chain of edits makes of the label, with the shortest such chain."""
    edits = _edits(language)
    names = list(edits)
    chains: dict[str, tuple[str, ...]] = {label: ()}
    for steps in range(_MOST_STEPS):
        for text, chain in [item for item in chains.items() if len(item[1]) == steps]:
            for name in names[names.index(chain[-1]) + 1 if chain else 0 :]:
                if edited := edits[name](text).strip():
                    chains.setdefault(edited, (*chain, name))
    return chains
