"""No document may be in two splits, or a system is tested on what it learned."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

from regbench.corpora.formats.base import Format
from regbench.discourse import Document, Word
from regbench.errors import InputError, first_few


def refuse_shared_documents(
    splits: Mapping[str, Sequence[Document]], form: Format, place: Path | str
) -> None:
    """By id; and where the format's ids start afresh in each set of files, by id and words."""

    def key(document: Document) -> tuple[str, ...]:
        tokens = document.tokens() if form.has_local_ids else ()
        return document.id, *(token.text for token in tokens if isinstance(token, Word))

    keys = {split: set(map(key, documents)) for split, documents in splits.items()}
    for first, second in combinations(keys, 2):
        if shared := sorted(name for name, *_ in keys[first] & keys[second]):
            amount = "1 document is" if len(shared) == 1 else f"{len(shared):,} documents are"
            cause = (
                f"{amount} in both {first} and {second} ({first_few(shared)}); keep each in one "
                "split, or if they are different texts, give them different ids"
            )
            raise InputError(cause, place)
