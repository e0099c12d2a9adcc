"""Finding how offsets count a text, from the words that a file quotes beside them.

Tools count characters, UTF-16's units or bytes. And a text may have gained or lost its carriage
returns or its byte-order mark since it was annotated, as it does in a checkout on Windows.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from regbench.corpora.standoff.marked import Stretch
from regbench.errors import InputError

_MARK = "\ufeff"
_UNCOMPARED = re.compile(rf'[\s"{_MARK}]')  # a spreadsheet adds quotation marks


class Quote(NamedTuple):
    """A mention's offsets, with its words if the file has them."""

    parts: tuple[Stretch, ...]
    words: str
    line: int | None


def _versions(text: str) -> Iterator[str]:
    bare = text.removeprefix(_MARK)
    with_lf = bare.replace("\r\n", "\n").replace("\r", "\n")
    yield text
    for lines in (bare, with_lf, with_lf.replace("\n", "\r\n")):
        for accents in (lines, *(unicodedata.normalize(form, lines) for form in ("NFC", "NFD"))):
            yield from (accents, _MARK + accents)


def indices_by_offset(text: str, encoding: str) -> Mapping[int, int]:
    """Map each offset, counted in the units of an encoding, to the index of its character."""
    unit = len("a".encode(encoding))
    offsets = accumulate((len(character.encode(encoding)) // unit for character in text), initial=0)
    return {offset: index for index, offset in enumerate(offsets)}


def _countings(text: str) -> Iterator[tuple[str, Mapping[int, int] | range]]:
    for encoding in ("", "utf-16-le", "utf-8"):
        tried = set()
        for version in _versions(text):
            if version not in tried:
                tried.add(version)
                indices = range(len(version) + 1)
                yield version, indices_by_offset(version, encoding) if encoding else indices


def _agrees(quoted: str, found: str) -> bool:
    """Compare a quote with the text. In real files a few quotes have lost a first character."""
    quoted, found = (unicodedata.normalize("NFC", _UNCOMPARED.sub("", s)) for s in (quoted, found))
    return quoted in (found, found[1:], found[2:])


def locate(
    text: str, quotes: Sequence[Quote], place: str, source: str
) -> tuple[str, list[tuple[Stretch, ...]]]:
    """Return the version of the text that all the quotes fit, and their slices of it.

    `place` is the file of the quotes, and `source` is what a message calls the text.
    """
    furthest, cause = -1, ""
    for version, indices in _countings(text):
        located: list[tuple[Stretch, ...]] = []
        for quote in quotes:
            try:
                parts = tuple((indices[start], indices[end]) for start, end in quote.parts)
            except LookupError:
                misfit = f"has the offset {max(map(max, quote.parts)):,}, past the end of {source}"
                break
            found = " ".join(version[start:end] for start, end in parts)
            if quote.words and not _agrees(quote.words, found):
                misfit = f"marks {quote.words[:60]!r} where {source} has {found[:60]!r}"
                break
            located.append(parts)
        else:
            return version, located
        if len(located) > furthest:
            furthest, cause = len(located), misfit
    raise InputError(f"{cause}; has the text changed since?", place, quotes[furthest].line)
