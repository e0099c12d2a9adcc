"""Leaving out an entity's only mention, in a corpus that comes with its slots."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from regbench.corpora.reading import Reading
from regbench.discourse import Document, Reference, Sentence, Token, Word


def _as_words(slot: Reference) -> list[Word]:
    *first, last = slot.gold[0].text.split() or [""]
    return [*map(Word, first), Word(last, slot.space)] if last else []


def _without(document: Document, entities: set[str]) -> Document:
    def tokens(sentence: Sentence) -> Iterator[Token]:
        for token in sentence.tokens:
            if isinstance(token, Reference) and token.gold and token.entity in entities:
                yield from _as_words(token)
            else:
                yield token

    sentences = tuple(replace(s, tokens=tuple(tokens(s))) for s in document.sentences)
    return replace(document, sentences=sentences)


def leave_out_singletons(reading: Reading) -> None:
    """Turn each singleton into plain words, and drop any text that is left with no slot."""
    kept = []
    for document in reading.documents:
        sizes = Counter(slot.entity for slot in document.targets())
        singletons = {entity for entity, size in sizes.items() if size == 1}
        reading.skipped["singleton"] += len(singletons)
        if singletons and len(singletons) == len(sizes):
            reading.skipped["text_of_singletons"] += 1
        else:
            kept.append(_without(document, singletons))
    reading.documents[:] = kept
