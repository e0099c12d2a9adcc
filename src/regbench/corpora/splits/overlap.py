"""No document may be in two splits, or a system is tested on what it learned."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

from regbench.discourse import Document, Word
from regbench.errors import InputError, first_few


def identities(documents: Sequence[Document], has_local_ids: bool) -> set[tuple[str, ...]]:
    """Return the ids, with the words and labels if other files may use an id for another text."""
    if not has_local_ids:
        return {(document.id,) for document in documents}
    return {
        (d.id, *(t.text if isinstance(t, Word) else d.entities[t.entity].label for t in d.tokens()))
        for d in documents
    }


def refuse_shared_documents(
    splits: Mapping[str, Sequence[Document]], has_local_ids: bool, place: Path | str
) -> None:
    keys = {split: identities(documents, has_local_ids) for split, documents in splits.items()}
    for first, second in combinations(keys, 2):
        if shared := sorted(name for name, *_ in keys[first] & keys[second]):
            amount = "1 document is" if len(shared) == 1 else f"{len(shared):,} documents are"
            cause = (
                f"{amount} in both {first} and {second} ({first_few(shared)}); keep each in one "
                "split, or if they are different texts, give them different ids"
            )
            raise InputError(cause, place)
