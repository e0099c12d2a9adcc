"""Filling the slots of a user's own text, so that a reader would accept the result."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from regbench.corpora.sources import SPACY_MODEL
from regbench.discourse import Document, Reference, Word
from regbench.features.mentions import mentions
from regbench.features.roles import parse, roles_by_rule
from regbench.generation.acceptability import acceptable
from regbench.generation.markup import Place, read_marked
from regbench.language.display import capitalised
from regbench.language.pronouns import NOMINATIVE
from regbench.systems.base import System
from regbench.systems.explain import options
from regbench.systems.realise import possessive


class Choice(NamedTuple):
    line: int
    label: str
    text: str
    reason: str


class Generated(NamedTuple):
    text: str
    choices: list[Choice]


def find_spacy_model() -> Path | str | None:
    """An installed copy, or the one that the workflow has fetched into this folder."""
    if find_spec(SPACY_MODEL.name):
        return SPACY_MODEL.name
    fetched = Path("results/downloads", SPACY_MODEL.name, SPACY_MODEL.folder)
    return fetched if fetched.is_dir() else None


def _with_roles(
    document: Document, places: dict[str, Place], parser: Path | str | None
) -> Document:
    # The 's is shown to the parser, which would otherwise take the slot for the head of its phrase.
    shown = replace(
        document,
        sentences=tuple(
            replace(
                sentence,
                tokens=tuple(
                    part
                    for token in sentence.tokens
                    for part in [token, *[Word("'s", tag="POS")] * _is_possessive(token, places)]
                ),
            )
            for sentence in document.sentences
        ),
    )
    (parsed,) = parse([shown], parser) if parser else roles_by_rule([shown])
    sentences = []
    for sentence in parsed.sentences:
        tokens = list(sentence.tokens)
        for index in reversed(range(len(tokens))):
            if _is_possessive(tokens[index], places):
                del tokens[index + 1]
        sentences.append(replace(sentence, tokens=tuple(tokens)))

    def settled(slot: Reference) -> Reference:
        # Only an 's makes a possessive: in "the [[Curie]] prize" the name is a modifier.
        role = places[slot.id].role or ("other" if slot.role == "possessive" else slot.role)
        return replace(
            slot, role=role, attributes={"case": "genitive"} if role == "possessive" else {}
        )

    return replace(parsed, sentences=tuple(sentences)).map_references(settled)


def _is_possessive(token: Word | Reference, places: dict[str, Place]) -> bool:
    return isinstance(token, Reference) and bool(places[token.id].possessive)


def generate(
    text: str, system: System, parser: Path | str | None = None, source: str = "the text"
) -> Generated:
    """Fill each [[slot]] of `text`. Everything outside the slots comes back as it was.

    `parser` is a spaCy model; without one, grammatical roles come from a simple rule.
    """
    document, places = read_marked(text, source)
    if not places:
        return Generated(text, [])
    document = _with_roles(document, places, parser)
    offered = options(system, document)
    pieces, choices, done = [], [], 0
    for mention in mentions(document):
        slot, place = mention.reference, places[mention.reference.id]
        chosen, reason = next(acceptable(mention, offered[slot.id]))
        is_pronoun = chosen in NOMINATIVE and chosen != mention.entity.label
        if slot.role == "possessive" and not is_pronoun:
            plural = mention.entity.number == "plural" and chosen.endswith("s")
            ending = "'" if plural else possessive(chosen).removeprefix(chosen)
            chosen += ending.replace("'", place.possessive[:1] or "'")
        before = document.sentences[mention.sentence].tokens[: mention.index]
        if not any(isinstance(t, Reference) or any(map(str.isalnum, t.text)) for t in before):
            chosen = capitalised(chosen)
        pieces += [text[done : place.start], chosen]
        choices.append(Choice(place.line, mention.entity.label, chosen, reason))
        done = place.end
    return Generated("".join(pieces) + text[done:], choices)
