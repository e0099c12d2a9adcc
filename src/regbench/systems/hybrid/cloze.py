"""A document as cloze passages for a masked language model.

    [MASK] Alan Bean was born in [MASK] Texas. [MASK] retired in 1981.

Where a passage first has an entity, the mask stands before its label, and asks about the article.
Later the mask stands alone, and asks what a reader expects there.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from regbench.discourse import Document, Reference, Word
from regbench.language.registry import language_of
from regbench.language.tokens import plain_quotes, spaces_after

MOST_PIECES = 24  # of one word or label; the rest is cut off


class Gap(NamedTuple):
    slot: str
    mask: int  # its place in the passage
    label: tuple[int, int]  # where the entity's label last began and ended
    shows_label: bool  # whether that is just after the mask


@dataclass
class Passage:
    pieces: list[int] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    labels: dict[str, tuple[int, int]] = field(default_factory=dict)  # by entity

    def write(self, unit: "_Unit") -> None:
        start = len(self.pieces)
        self.pieces += unit.pieces
        if unit.slot:
            self.labels[unit.slot.entity] = start, len(self.pieces)

    def ask(self, unit: "_Unit", slot: Reference, mask: int) -> None:
        place, shows_label = len(self.pieces), slot.entity not in self.labels
        self.pieces.append(mask)
        if shows_label:
            self.write(unit)
        self.gaps.append(Gap(slot.id, place, self.labels[slot.entity], shows_label))


class _Unit(NamedTuple):
    """A word, or a slot as its label."""

    pieces: tuple[int, ...]
    slot: Reference | None


def _sentences(
    document: Document, split: Callable[[str], tuple[int, ...]]
) -> Iterator[list[_Unit]]:
    language = language_of(document)
    for sentence in document.sentences:
        texts = []
        for token in sentence.tokens:
            if isinstance(token, Word):
                texts.append(plain_quotes(token.text))
            else:
                entity = document.entities[token.entity]
                is_genitive = token.attributes.get("case") == "genitive"
                texts.append(
                    language.possessive(entity.label, entity) if is_genitive else entity.label
                )
        # The corpus's own spacing may be that of the answers.
        spaces = [" ", *spaces_after(texts, language)]
        yield [
            _Unit(split(space + text)[:MOST_PIECES], None if isinstance(token, Word) else token)
            for token, text, space in zip(sentence.tokens, texts, spaces, strict=False)
        ]


def _stretches(sentences: Iterator[list[_Unit]], length: int) -> Iterator[list[_Unit]]:
    """Yield runs of about `length` pieces or fewer, of whole sentences where those fit."""
    stretch: list[_Unit] = []
    size = 0
    for sentence in sentences:
        needed = sum(len(unit.pieces) + 1 if unit.slot else len(unit.pieces) for unit in sentence)
        for place, unit in enumerate(sentence):
            if stretch and (size >= length or (place == 0 and size + needed > length)):
                yield stretch
                stretch, size = [], 0
            stretch.append(unit)
            size += len(unit.pieces) + 1 if unit.slot else len(unit.pieces)
    yield stretch


def passages(
    document: Document,
    split: Callable[[str], tuple[int, ...]],
    mask: int,
    length: int,
    context: int,
) -> Iterator[Passage]:
    """Yield the passages, each with up to `context` earlier pieces, in which slots are labels."""
    earlier: list[_Unit] = []
    for stretch in _stretches(_sentences(document, split), length):
        passage, start, size = Passage(), len(earlier), 0
        while start and (size := size + len(earlier[start - 1].pieces)) <= context:
            start -= 1
        for unit in earlier[start:]:
            passage.write(unit)
        for unit in stretch:
            if unit.slot and unit.slot.scored:
                passage.ask(unit, unit.slot, mask)
            else:
                passage.write(unit)
        if passage.gaps:
            yield passage
        earlier += stretch
