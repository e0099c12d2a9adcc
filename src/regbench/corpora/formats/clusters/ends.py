"""Telling whether a file's mentions include the token or character at their `end`.

No file says so, and the tools differ. Most include the token, but wl-coref and PreCo do not.
"""

from collections.abc import Sequence
from typing import NamedTuple

from regbench.errors import InputError
from regbench.language.record import Language

_ENOUGH = 10  # mentions, to tell that offsets do not fit their text


class Candidate(NamedTuple):
    """A mention as it is under one of the two ways to read its end."""

    words: str
    is_possible: bool = True  # it is not empty, and lies within its text
    is_odd: bool = False


class Evidence(NamedTuple):
    line: int | None
    offsets: list[int]
    exclusive: Candidate
    inclusive: Candidate

    def read(self, is_inclusive: bool) -> Candidate:
        return self.inclusive if is_inclusive else self.exclusive


def is_odd_phrase(words: Sequence[str], following: str, language: Language) -> bool:
    """Tell whether these tokens seem to have one too few at their end, or one too many."""
    first, last = (language.tags.get(word.lower(), "") for word in (words[0], words[-1]))
    if words[-1] in tuple(".,;:!?") or last in ("IN", "CC", "TO"):
        return True
    if words[-1].lower() in language.determiners.articles and not last.startswith("PRP"):
        return True
    if len(words) == 2 and words[1].islower() and words[1] not in language.possessive_endings:
        is_subject = language.pronouns.nominative_of(words[0]) == words[0].lower()
        return is_subject or (words[0].istitle() and not first)  # "she left" or "Ann left"
    return not last and words[-1].istitle() and following.istitle()


def ends_are_inclusive(
    evidence: Sequence[Evidence], declared: str | None, usual: bool, place: str
) -> bool:
    """Take what the file declares, or the only possible reading, or the one that makes phrases."""
    allowed = [declared == "inclusive"] if declared else [usual, not usual]
    misfits = {way: [e for e in evidence if not e.read(way).is_possible] for way in allowed}
    possible = [way for way in allowed if not misfits[way]]
    if not possible:
        way = min(allowed, key=lambda way: len(misfits[way]))
        first = misfits[way][0]
        cause = (
            f"the mention {first.offsets} is empty or goes past the end of its text, if its end is "
            f"{'inclusive' if way else 'exclusive'} as those of the others are"
        )
        raise InputError(cause, place, first.line)
    odd = {way: [e for e in evidence if e.read(way).is_odd] for way in possible}
    way = min(possible, key=lambda way: len(odd[way]))
    if declared:
        return way
    if way != possible[0] and len(odd[not way]) < 2 * len(odd[way]) + 2:
        first = odd[not way][0]
        cause = (
            f"the mention {first.offsets} may be {first.inclusive.words!r} or "
            f'{first.exclusive.words!r}; add "ends": "inclusive" or "ends": "exclusive" to a record'
        )
        raise InputError(cause, place, first.line)
    if len(evidence) >= _ENOUGH and 3 * len(odd[way]) > len(evidence):
        first = odd[way][0]
        cause = (
            f"many mentions are no phrases, such as {first.offsets}, {first.read(way).words!r}; "
            'offsets count from 0 through the whole text. If they do, add "ends": '
            f'"{"inclusive" if way else "exclusive"}" to a record'
        )
        raise InputError(cause, place, first.line)
    return way
