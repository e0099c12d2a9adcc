"""Asking the parser and the system about a user's text."""

from collections.abc import Sequence
from pathlib import Path

from regbench import discourse
from regbench.discourse import Document, Reference, Role, Word
from regbench.generation.choosing import Advice
from regbench.generation.grammar.mentions import Mention
from regbench.generation.reading.prose import Sentence, Token
from regbench.language.parsing import parse
from regbench.language.registry import ENGLISH
from regbench.systems.base import System
from regbench.systems.explain import options

_ROLES: dict[str, Role] = {"subject": "subject", "object": "object"}


def _for_parser(token: Token) -> list[discourse.Token]:
    if not token.slot:
        return [Word(token.text)]
    # Without the 's, the parser would take the slot for the head of its phrase.
    return [Reference("", ""), Word("'s")] if token.slot.ending else [Reference("", "")]


def add_parse(sentences: Sequence[Sentence], parser: Path | str) -> None:
    """Give spaCy's tags to the words, and its roles to the slots."""
    shown = [[part for token in s.tokens for part in _for_parser(token)] for s in sentences]
    document = Document("text", tuple(discourse.Sentence(tuple(parts)) for parts in shown), {})
    for sentence, parsed in zip(sentences, parse([document], parser)[0].sentences, strict=True):
        place = 0
        for token in sentence.tokens:
            analysed = parsed.tokens[place]
            token.tag = analysed.tag if isinstance(analysed, Word) else analysed.role
            place += 2 if token.slot and token.slot.ending else 1


def as_document(sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> Document:
    """Each slot's id is its place among the mentions."""
    references = {}
    for number, mention in enumerate(mentions):
        role = (
            "other" if mention.is_attributive else _ROLES.get(mention.position.case, "possessive")
        )
        attributes = {"case": "genitive"} if role == "possessive" else {}
        references[mention.token] = Reference(
            str(number), mention.referent.key, role, mention.token.space, attributes=attributes
        )
    shown = tuple(
        discourse.Sentence(
            tuple(references.get(t) or Word(t.text, t.space, t.tag) for t in sentence.tokens),
            sentence.paragraph,
        )
        for sentence in sentences
    )
    referents = dict.fromkeys(mention.referent for mention in mentions)
    return Document("text", shown, {referent.key: referent.entity for referent in referents})


def ask(system: System, sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> list[Advice]:
    offered = options(system, as_document(sentences, mentions))
    best = (offered[str(number)][0] for number in range(len(mentions)))
    return [Advice(text.lower() in ENGLISH.pronouns.nominatives, reason) for text, reason in best]
