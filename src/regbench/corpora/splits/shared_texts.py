"""The texts that one corpus shares with another, on which its models are tested."""

import unicodedata
from collections.abc import Sequence

from regbench.corpora.splits.repeats import find_repeats
from regbench.discourse import Document


def _title(document: Document) -> str:
    """Without accents, capitals or a bracket that tells it from its namesakes."""
    letters = unicodedata.normalize("NFKD", document.metadata.get("title", "").partition(" (")[0])
    return "".join(filter(str.isalnum, letters)).casefold()


def shared_texts(training: Sequence[Document], tested: Sequence[Document]) -> set[str]:
    """The ids of the training texts that have the title of a tested one, or nearly its words."""
    titles = set(map(_title, tested)) - {""}
    repeats = find_repeats({"train": training, "test": tested})
    return {d.id for d in training if _title(d) in titles} | {r.document for r in repeats}
