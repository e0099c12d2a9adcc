"""Ids for documents that are named after their files, in formats that allow that."""

from collections import defaultdict
from collections.abc import Sequence

from regbench.corpora.chains.annotated import Annotated
from regbench.corpora.reading import RawFile


def tell_namesakes_apart(texts: Sequence[tuple[Annotated, RawFile]]) -> None:
    """Put the folder before the id of each text that shares it with a text of other words."""
    wordings = defaultdict(set)
    for text, _ in texts:
        wordings[text.id].add(tuple(word.text for words in text.sentences for word in words))
    for text, file in texts:
        if len(wordings[text.id]) > 1:
            text.id = "_".join(str(file.path.parent / text.id).split())
