"""What a reader takes, and what it gives back."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from regbench.discourse import Document
from regbench.errors import InputError

MAX_NESTING = 200
MAX_DOCUMENT_TOKENS = 1_000_000

Choice = Callable[[list[str]], Collection[str]]  # from the ids of all documents to the wanted ones


@dataclass(frozen=True)
class RawFile:
    name: str  # its path within the corpus, with forward slashes
    place: str  # how a message names it
    data: bytes


@dataclass
class Reading:
    documents: list[Document] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)  # of the source, before any filter
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    # The document, sentence and word at which each slot starts, if it was made from a mention.
    starts: set[tuple[str, int, int]] = field(default_factory=set)

    def add(self, document: Document, place: str) -> None:
        if sum(len(sentence.tokens) for sentence in document.sentences) > MAX_DOCUMENT_TOKENS:
            cause = f"document {document.id} is over the limit of {MAX_DOCUMENT_TOKENS:,} tokens"
            raise InputError(cause, place)
        self.documents.append(document)

    def summary(self) -> dict[str, int]:
        subsets: Counter[str] = Counter()
        for document in self.documents:
            subsets[document.subset] += len(document.targets())
        return {
            "documents": len(self.documents),
            "references": subsets.total(),
            **self.counts,
            **{f"references_{name}": count for name, count in sorted(subsets.items()) if name},
            **{f"skipped_{reason}": n for reason, n in sorted(self.skipped.items()) if n},
        }
