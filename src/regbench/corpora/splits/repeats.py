"""Texts that are in two splits under different ids: the same, or nearly so.

Encyclopaedias describe neighbouring mountains in much the same words. Such texts are no repeats,
so a near match must also have the same subject.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from regbench.discourse import Document

_NEARLY_ALL = 0.8  # of a text's word trigrams
_LONG = 30  # trigrams; a text with so many is repeated by a longer one that holds it
_SAME_WHATEVER_THE_SUBJECT = 0.95  # of a long text; an excerpt may have another subject
_COMMONPLACE = 100  # a trigram of more texts than this leads to none of them


class Repeat(NamedTuple):
    split: str  # the earlier one: train before dev, and dev before test
    document: str
    later_split: str
    later_document: str


class _Text(NamedTuple):
    id: str
    words: tuple[str, ...]
    trigrams: frozenset[int]
    subject: frozenset[str]  # the words of the label that most slots have


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


def _text(document: Document) -> _Text:
    words = _words(document.text or document.filled(document.gold_texts()))
    labels = Counter(document.entities[slot.entity].label for slot in document.targets())
    subject = max(labels, key=labels.__getitem__, default="")
    trigrams = frozenset(map(hash, zip(words, words[1:], words[2:], strict=False)))
    return _Text(document.id, words, trigrams, frozenset(_words(subject)))


def _is_nearly_the_same(a: _Text, b: _Text) -> bool:
    shared = len(a.trigrams & b.trigrams)
    shorter, longer = sorted([len(a.trigrams), len(b.trigrams)])
    if shorter >= _LONG and shared >= _SAME_WHATEVER_THE_SUBJECT * shorter:
        return True
    has_same_subject = a.subject <= b.subject or b.subject <= a.subject
    return has_same_subject and shared >= _NEARLY_ALL * (shorter if shorter >= _LONG else longer)


def _matches(earlier: Sequence[_Text], later: Sequence[_Text]) -> Iterator[tuple[str, str]]:
    by_words, by_trigram = defaultdict(list), defaultdict(list)
    for number, text in enumerate(earlier):
        by_words[text.words].append(number)
        for trigram in text.trigrams:
            by_trigram[trigram].append(number)
    for text in later:
        holders = (by_trigram.get(trigram, ()) for trigram in text.trigrams)
        candidates = {n for numbers in holders if len(numbers) <= _COMMONPLACE for n in numbers}
        near = {number for number in candidates if _is_nearly_the_same(earlier[number], text)}
        for number in sorted(near.union(by_words.get(text.words, ()))):
            yield earlier[number].id, text.id


def find_repeats(splits: Mapping[str, Sequence[Document]]) -> list[Repeat]:
    """Find the repeats between any two splits, which are given in the order of their use."""
    texts = {
        split: [_text(d) for d in documents if d.has_words and d.targets()]
        for split, documents in splits.items()
    }
    return [
        Repeat(first, document, second, later_document)
        for first, second in combinations(texts, 2)
        for document, later_document in _matches(texts[first], texts[second])
    ]


def to_drop(
    repeats: Sequence[Repeat], splits: Mapping[str, Sequence[Document]]
) -> dict[str, list[str]]:
    """Return the earlier copy of each repeat by split, unless that split would be left empty."""
    dropped = {split: sorted({r.document for r in repeats if r.split == split}) for split in splits}
    return {s: names for s, names in dropped.items() if 0 < len(names) < len(splits[s])}


def _title(document: Document) -> str:
    """Return the title without accents, capitals or a bracket that tells it from its namesakes."""
    letters = unicodedata.normalize("NFKD", document.metadata.get("title", "").partition(" (")[0])
    return "".join(filter(str.isalnum, letters)).casefold()


def shared_texts(training: Sequence[Document], tested: Sequence[Document]) -> set[str]:
    """Return the ids of the training texts that have a tested one's title, or nearly its words."""
    titles = set(map(_title, tested)) - {""}
    repeats = find_repeats({"train": training, "test": tested})
    return {d.id for d in training if _title(d) in titles} | {r.document for r in repeats}
