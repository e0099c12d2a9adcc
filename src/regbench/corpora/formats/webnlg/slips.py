"""Mending the slips in WebNLG's templates: misspelt or unknown tags, and glued full stops.

Targets are neither added nor lost, and they keep their ids.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from msgspec.structs import replace

from regbench.discourse import Reference, Token, Word
from regbench.language.registry import ENGLISH
from regbench.language.tokens import keeps_full_stop, plain_quotes, tokenise

ROLES = ("AGENT", "PATIENT", "BRIDGE")
TAG = rf"(?:{'|'.join(ROLES)})-\d+"
_LIKE_A_TAG = re.compile(r"(?<![\w-])([A-Z]{4,}[-_]?\d+|(?i:agent|patient|bridge)-\d+)(?![\w-])")
_STRAY_CAPITAL = re.compile(rf"(?<!\w)([A-Z])({TAG})")  # as in "PAGENT-1"
_GLUED_STOP = re.compile(r"(.*?(?:[^\W_]|['\")\]%]))([.!?])([A-Z][a-z]*\W*)?")


def intended_tag(written: str, tags: Sequence[str]) -> str | None:
    """Return the tag that `written` is a slip for. One with no number must be alone in its role."""
    parts = re.fullmatch(r"([A-Za-z]+)[-_]?(\d*)", written)
    roles = get_close_matches(parts[1].upper(), ROLES, n=1, cutoff=0.8) if parts else []
    if not parts or not roles:
        return None
    if parts[2]:
        return f"{roles[0]}-{parts[2]}"
    candidates = [tag for tag in tags if tag.startswith(roles[0])]
    return candidates[0] if len(candidates) == 1 else None


@lru_cache(maxsize=2**14)
def is_misspelt_tag(word: str) -> bool:
    match = _LIKE_A_TAG.search(word)
    return match is not None and intended_tag(match[1], []) is not None


class Mender:
    def __init__(self, slots: Mapping[str, Reference], counts: Counter[str]) -> None:
        """Prepare to mend one text. `slots` has an unscored slot for each tag with an entity."""
        self.slots, self.counts = slots, counts

    def mended(
        self, name: str, template: str, tokens: Sequence[Token], sources: Sequence[tuple[str, str]]
    ) -> list[Token]:
        """Mend the tokens. `sources` has each slot's tag and the words of its reference."""
        result: list[Token] = []
        remaining, strays = iter(sources), _STRAY_CAPITAL.findall(template)
        for token in tokens:
            if isinstance(token, Word):
                result += self.misspelt_tag(token) if is_misspelt_tag(token.text) else [token]
                continue
            tag, wording = next(remaining)
            if result and isinstance(result[-1], Word) and (result[-1].text, tag) in strays:
                self.counts["tag_misspelt"] += 1
                result.pop()
            has_label = token.scored or token.entity.strip("'\"_")
            result += [token] if has_label else self.empty_slot(tag, wording)
        return [
            replace(t, id=f"{name}:mended-{place}") if isinstance(t, Reference) and not t.id else t
            for place, t in enumerate(with_stops_apart(result))
        ]

    def misspelt_tag(self, word: Word) -> Iterator[Token]:
        """Turn a misspelt tag into the slot of the tag that was meant, if that has an entity."""
        pieces = _LIKE_A_TAG.split(word.text, maxsplit=1)
        tag = intended_tag(pieces[1], [])
        self.counts["tag_misspelt"] += 1
        yield from _words(pieces[0])
        if tag and tag in self.slots:
            yield self.slots[tag]
        yield from _words(pieces[2])

    def empty_slot(self, tag: str, wording: str) -> Iterator[Token]:
        """Give a slot with no entity that of its tag, or else write its reference's words."""
        # Splitting at the tags parts those that are run together, as in "PATIENT-2.AGENT-1".
        pieces = re.split(f"({TAG})", intended_tag(tag, list(self.slots)) or tag)
        if len(pieces) == 1 or any(piece not in self.slots for piece in pieces[1::2]):
            self.counts["tag_unknown"] += 1
            yield from _words(wording)
            return
        self.counts["tag_misspelt" if tag not in self.slots else "reference_without_entity"] += 1
        for index, piece in enumerate(pieces):
            yield from [self.slots[piece]] if index % 2 else _words(piece)


def _words(text: str) -> list[Word]:
    return [Word(plain_quotes(word)) for word in tokenise(text, ENGLISH)]


def with_stops_apart(tokens: Sequence[Token]) -> Iterator[Token]:
    """Part a stop from its neighbours where it ends a sentence: "dish." and "dish.The"."""
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if not isinstance(token, Word) or token.text.isalnum():
            yield token
            continue
        parts = _GLUED_STOP.fullmatch(token.text)
        if parts and (parts[3] or _opens_sentence(following)) and not _is_abbreviation(parts):
            yield from (Word(plain_quotes(parts[1])), Word(parts[2]), *_words(parts[3] or ""))
        elif re.fullmatch(r"[.!?][A-Z][a-z]*", token.text):
            yield from (Word(token.text[0]), replace(token, text=token.text[1:]))
        else:
            yield token


def _opens_sentence(token: Token | None) -> bool:
    return not isinstance(token, Word) or token.text[0].isupper() or token.text[0].isdigit()


def _is_abbreviation(parts: re.Match[str]) -> bool:
    is_dotted = re.search(r"\.[^\W\d]{1,2}$", parts[1]) or len(parts[3] or "") == 1
    return parts[2] == "." and bool(is_dotted or keeps_full_stop(parts[1], ENGLISH))
