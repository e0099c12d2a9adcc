"""Cutting a few long documents into passages, so that there are enough units to resample."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from regbench.discourse import IN_PASSAGES, Document, Sentence

_TOKENS = 1000


def passages(documents: Iterable[Document]) -> Iterator[Document]:
    """Yield each document whole, or if its metadata asks for that, as runs of its sentences."""
    for document in documents:
        if not IN_PASSAGES.items() <= document.metadata.items():
            yield document
            continue
        total = sum(len(sentence.tokens) for sentence in document.sentences)
        count, done = max(1, round(total / _TOKENS)), 0
        runs: dict[int, list[Sentence]] = {}
        for sentence in document.sentences:
            runs.setdefault(done * count // max(total, 1), []).append(sentence)
            done += len(sentence.tokens)
        for number, run in runs.items():
            group = f"{document.id}/{number + 1}"
            yield replace(document, sentences=tuple(run), group=group, text="")
