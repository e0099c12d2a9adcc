"""Asking a system whether it would write a pronoun in each slot of a user's text."""

from typing import NamedTuple

from regbench.discourse import Document, Reference, Role, Sentence, Word
from regbench.generation.analysis import Analysis
from regbench.language.registry import ENGLISH
from regbench.systems.base import System
from regbench.systems.explain import options

_ROLES: dict[str, Role] = {"subject": "subject", "object": "object", "reflexive": "other"}


class Advice(NamedTuple):
    is_pronoun: bool
    reason: str


def _as_document(text: Analysis) -> Document:
    """Make the text a document in which each slot's id is its place among the slots."""
    references = {}
    for number, gap in enumerate(text.gaps):
        is_modifier = gap.node.relation == "compound" and gap.position.fault
        role = "other" if is_modifier else _ROLES.get(gap.position.case, "possessive")
        attributes = {"case": "genitive"} if role == "possessive" else {}
        references[gap.node] = Reference(
            str(number), gap.referent.key, role, gap.node.token.space, attributes=attributes
        )
    sentences = tuple(
        Sentence(
            tuple(references.get(n) or Word(n.token.text, n.token.space, n.tag) for n in tree),
            sentence.paragraph,
        )
        for sentence, tree in zip(text.sentences, text.trees, strict=True)
    )
    return Document("text", sentences, {g.referent.key: g.referent.entity for g in text.gaps})


def ask(system: System, text: Analysis) -> list[Advice]:
    offered = options(system, _as_document(text))
    best = (offered[str(number)][0] for number in range(len(text.gaps)))
    return [Advice(words.lower() in ENGLISH.pronouns.nominatives, reason) for words, reason in best]
