"""Exports of earlier releases that differ from today's only in what regbench itself has mended.

Their targets, ids and answers are today's, so predictions that were made from them still count.
"""

import hashlib
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from regbench.discourse import Document, Word

# By the `corpus_digest` of today's data.
_EARLIER = {
    # GREC-MSR was exported with the texts that repeat between its splits.
    "58ef71b665f94cd7": {"f365a04a2fc8cffc"},  # roles: spacy
    "715bbfdf70dbd38d": {"c9aa83bbc21a6875"},  # roles: rule
    # WebNLG 1.5 was exported with the slips of its templates.
    "8286b653d52d0eff": {"412731f033edbdb6"},  # roles: spacy
    "d6cc1127b28d8d75": {"34b13b992c405c93"},  # roles: rule
}


def earlier_exports(splits: Mapping[str, Sequence[Document]]) -> set[str]:
    """The digests under which these splits were exported before. There are none for edited data."""
    return _EARLIER.get(corpus_digest(splits), set())


def corpus_digest(splits: Mapping[str, Sequence[Document]]) -> str:
    """Of whether the words are tagged, but not of the tags and roles, which vary with spaCy."""
    digest = hashlib.sha256()
    for split in sorted(splits):
        for document in splits[split]:
            sentences = [
                [
                    (t.text, t.space, bool(t.tag))
                    if isinstance(t, Word)
                    else replace(t, role="other")
                    for t in sentence.tokens
                ]
                for sentence in document.sentences
            ]
            content = split, replace(document, sentences=()), sentences
            digest.update(msgspec.json.encode(content, order="sorted"))
    return digest.hexdigest()[:16]
