"""The types in which a language's `language.toml` is read."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct


class Section(Struct, frozen=True, eq=False, dict=True, kw_only=True, forbid_unknown_fields=True):
    """A table of the file. It is hashed by identity, so that it is cheap in a cache's key."""


class Words(frozenset[str]):
    """A set of words, which the file gives as one string with spaces between them."""


def read_words(kind: type, listed: Any) -> Words:
    """Convert the file's string to `Words`, as msgspec's hook for decoding."""
    if not isinstance(listed, str):
        raise TypeError("Expected a string of words")
    return Words(listed.split())


def any_of(words: Iterable[str]) -> str:
    """Return a regular expression for these words, longest first. For none, it matches nothing."""
    ordered = sorted(words, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, ordered)) or '(?!)'})"
