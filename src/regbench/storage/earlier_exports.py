"""Exports of earlier releases that differ from today's only in what regbench itself has mended.

Their targets, ids and answers are today's, so predictions that were made from them still count,
unless the export gave answers away.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from regbench.discourse import Document, Expression, Reference, Word

_GENITIVE = re.compile(r"['\u2019]s$|s['\u2019]$|^(his|its|their)$", re.IGNORECASE)
_REPEATS = (
    "that export of GREC-MSR had five of the scored texts in its training set; "
    "train the system again on the new export"
)
# Why each is refused. The first has roles from spaCy, and the second by rule.
WITHDRAWN = {"f365a04a2fc8cffc": _REPEATS, "c9aa83bbc21a6875": _REPEATS}
# WebNLG 1.5 with the slips of its templates, by the `corpus_digest` of today's data.
WITH_SLIPS = {
    "8286b653d52d0eff": "412731f033edbdb6",  # roles: spacy
    "d6cc1127b28d8d75": "34b13b992c405c93",  # roles: rule
}


def _as_genitive(slot: Reference) -> Reference:
    return replace(slot, role="possessive", attributes={"case": "genitive"})


def with_case_from_answers(document: Document) -> Document:
    """Give a text of chains the case and the role that version 0.2.0 read off the answers."""

    def as_released(slot: Reference) -> Reference:
        answer = slot.gold[0] if slot.gold else Expression("")
        if _GENITIVE.search(answer.text):
            return _as_genitive(slot)
        is_noun = slot.gold and slot.role == "possessive" and answer.form != "pronoun"
        return replace(slot, attributes={}) if is_noun else slot

    return document.map_references(as_released)


def with_genitives_before_endings(document: Document) -> Document:
    """Make each slot before an 's a genitive, as version 0.2.0 did with `roles: rule`."""
    before_endings = {
        slot.id
        for sentence in document.sentences
        for slot, word in pairwise(sentence.tokens)
        if isinstance(slot, Reference) and isinstance(word, Word) and word.text.lower() == "'s"
    }
    return document.map_references(lambda s: _as_genitive(s) if s.id in before_endings else s)


def without_implied_genitives(document: Document) -> Document:
    """Take the case from each possessive slot, as JSON lines that stated none had it in 0.2.0."""

    def as_released(slot: Reference) -> Reference:
        others = {key: value for key, value in slot.attributes.items() if key != "case"}
        return replace(slot, attributes=others) if slot.role == "possessive" else slot

    return document.map_references(as_released)


def corpus_digest(splits: Mapping[str, Sequence[Document]]) -> str:
    """Digest the splits without their tags and roles, which vary with spaCy's version."""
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
