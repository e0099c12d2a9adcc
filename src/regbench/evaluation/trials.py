"""The seeded subset of a split on which a row with a `limit` is tried."""

from collections.abc import Sequence

from regbench.discourse import Document
from regbench.storage.files import digest


def trial_documents(
    split: Sequence[Document], limit: int, seed: int, among: Sequence[Document] | None = None
) -> list[Document]:
    """Draw `limit` texts, among them all that a smaller limit draws, so that answers are reused.

    `among` takes a fold's share of them.
    """
    ids = [document.id for document in split if document.targets()]
    drawn = set(sorted(ids, key=lambda name: digest([seed, name]))[:limit])
    return [document for document in (split if among is None else among) if document.id in drawn]
