"""Reads the JSON lines of e2e-coref, and those of the many tools and corpora that follow it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from regbench.corpora.chains.delexicalise import Options
from regbench.corpora.formats.clusters.ends import (
    Candidate,
    Evidence,
    ends_are_inclusive,
    is_odd_phrase,
)
from regbench.corpora.formats.clusters.records import (
    GOLD_KEYS,
    PREDICTED_KEYS,
    Clusters,
    Record,
    Units,
    paragraphs_of,
    records_of,
    units_of,
)
from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.standoff.marked import Markable, MarkedText, Piece, Stretch
from regbench.corpora.standoff.offsets import Quote, locate
from regbench.corpora.standoff.reading import is_within_word, read_marked
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import ENGLISH

_CONLL_ID = re.compile(r"\((.+)\); part (\d{1,9})")


@dataclass
class _Document:
    """A record whose mentions are not yet placed."""

    marked: MarkedText
    record: Record
    clusters: Clusters
    units: Units | None  # None if offsets count characters

    def offsets(self) -> list[list[int]]:
        return [mention for cluster in self.clusters for mention in cluster]

    def slice(self, offsets: list[int], is_inclusive: bool) -> Stretch | None:
        """Return the words or characters of a mention, or None if it has none."""
        *sentence, start, end = offsets
        end += is_inclusive
        if self.units is None:
            # `locate` checks the bounds where the words are quoted.
            is_inside = end <= len(self.marked.text) or self.record.clusters_strings
            return (start, end) if start < end and is_inside and not sentence else None
        word_of, starts = self.units.word_of, self.units.sentence_starts
        first, last = 0, len(word_of)
        if sentence:
            if sentence[0] >= len(starts):
                return None
            first, last = [*starts[sentence[0] : sentence[0] + 2], last][:2]
        if not start < end <= last - first:
            return None
        return word_of[first + start], word_of[first + end - 1] + 1

    def candidate(self, offsets: list[int], is_inclusive: bool, language: Language) -> Candidate:
        if not (stretch := self.slice(offsets, is_inclusive)) or stretch[0] >= stretch[1]:
            return Candidate("", is_possible=False)
        start, end = stretch
        if self.units is None:
            words = self.marked.text[start:end]
            is_odd = is_within_word(self.marked.text, end) or words.endswith(tuple(" .,;:!?"))
            return Candidate(words[:60], is_odd=is_odd)
        tokens, following = self.units.words[start:end], "".join(self.units.words[end : end + 1])
        return Candidate(" ".join(tokens[:12]), is_odd=is_odd_phrase(tokens, following, language))


def read_clusters(
    files: Iterable[RawFile], split: str = "", language: Language = ENGLISH, **options: Any
) -> Reading:
    texts = (text for file in files for text in _texts(file, language))
    return read_marked(texts, language, Options(**options))


def _texts(file: RawFile, language: Language) -> Iterator[MarkedText]:
    """Yield a file's texts. They have a resolver's clusters only if none has others."""
    records = list(records_of(file))
    keys = [*GOLD_KEYS, *PREDICTED_KEYS]
    present = [key for key in keys if any(getattr(r, key) is not None for _, r in records)]
    filled = [key for key in present if any(any(getattr(r, key) or []) for _, r in records)]
    key = [*filled, *present, keys[0]][0]
    documents = []
    for count, (line, record) in enumerate(records, 1):
        name = _CONLL_ID.sub(lambda match: f"{match[1]}_{int(match[2])}", record.name)
        marked = MarkedText(name or f"{file.path.stem}-{count}", file, line=line)
        marked.is_predicted = key in PREDICTED_KEYS
        try:
            documents.append(_document(marked, record, key))
        except InputError as error:
            raise InputError(f"{marked.id} {error.cause}", file.place, line) from None
    evidence = [
        Evidence(d.marked.line, at, *(d.candidate(at, way, language) for way in (False, True)))
        for d in documents
        for at in d.offsets()
    ]
    declared: str | None = next((record.ends for _, record in records if record.ends), None)
    if any(d.units is None and d.record.clusters_strings for d in documents):
        declared = declared or "exclusive"  # as fastcoref's are, and the strings will show
    is_usually_inclusive = key not in GOLD_KEYS[1:] and all(
        d.units and not d.record.cased_words for d in documents
    )
    is_inclusive = ends_are_inclusive(evidence, declared, is_usually_inclusive, file.place)
    for document in documents:
        _add_mentions(document, is_inclusive)
        yield document.marked


def _document(marked: MarkedText, record: Record, key: str) -> _Document:
    if (clusters := getattr(record, key)) is None:
        raise InputError(f"has no `{key}`")
    if (units := units_of(record)) is None:
        if not isinstance(record.text, str):
            raise InputError("has no `sentences`, `tokens` or `text`")
        marked.text = record.text
        return _Document(marked, record, clusters, None)
    marked.text = " ".join(units.words)
    starts = list(accumulate((len(word) + 1 for word in units.words), initial=0))
    tags = units.tags or [""] * len(units.words)
    bounds = zip(pairwise(starts), tags, strict=True)
    marked.tokens = [Piece(start, end - 1, tag) for (start, end), tag in bounds]
    marked.sentence_starts = {starts[index] for index in units.sentence_starts}
    firsts = (first for first, _ in paragraphs_of(record) if first < len(units.word_of))
    marked.paragraph_starts = {starts[units.word_of[first]] for first in firsts}
    for first, last in pairwise(units.sentence_starts):
        if not "".join(units.words[first:last]).strip():  # as PreCo parts its paragraphs
            marked.paragraph_starts.add(starts[last])
    return _Document(marked, record, clusters, units)


def _add_mentions(document: _Document, is_inclusive: bool) -> None:
    marked, tokens = document.marked, document.marked.tokens
    slices = [s for at in document.offsets() if (s := document.slice(at, is_inclusive))]
    places: list[tuple[Stretch, ...]]
    if document.units:
        places = [((tokens[start].start, tokens[end - 1].end),) for start, end in slices]
    else:
        strings = [words for cluster in document.record.clusters_strings or [] for words in cluster]
        strings = strings if len(strings) == len(slices) else [""] * len(slices)
        pairs = zip(slices, strings, strict=True)
        quotes = [Quote((stretch,), words, marked.line) for stretch, words in pairs]
        marked.text, places = locate(marked.text, quotes, marked.file.place, "its text")
    marked.mentions = [Markable(parts) for parts in places]
    for first, last in pairwise(accumulate(map(len, document.clusters), initial=0)):
        marked.links += pairwise(range(first, last))
