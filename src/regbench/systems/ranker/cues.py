"""What the context model knows of a slot: named cues, by the part of the system that they are."""

import re
from collections.abc import Collection
from functools import lru_cache

from regbench.discourse import Entity, Reference, Word
from regbench.features.mentions import Mention
from regbench.features.surroundings import (
    capped,
    competitors,
    opens_paragraph,
    other_names,
    tag,
    word,
)
from regbench.language.record import Language
from regbench.language.tokens import normalise

_FAR = 60  # words; what lies between is looked at only for nearer antecedents


@lru_cache(maxsize=2**14)
def label_words(label: str, language: Language) -> tuple[str, ...]:
    return tuple(word for word in normalise(label, language).split() if word[0].isalnum()) or ("",)


@lru_cache(maxsize=2**14)
def _entity_cues(entity: Entity, language: Language) -> tuple[str, ...]:
    label, words = entity.label, label_words(entity.label, language)
    head = label_words(re.split(rf" \(|, | {language.names.of} ", label)[0], language)
    shapes = [
        re.sub(r"\d+", "9", re.sub(r"[^\W\dA-Z]+", "a", re.sub("[A-Z]+", "A", w)))
        for w in label.split()
    ]
    return (
        f"type {entity.type}",
        f"gender {entity.gender} {entity.number}",
        f"kind {entity.type} {entity.gender} {min(len(head), 4)} {'(' in label} {',' in label}",
        f"shape {' '.join(shapes[:5])}",
        f"first shape {shapes[:1]}",
        f"last shape {shapes[-1:]}",
        f"label {label}",
        f"label first {head[0]}",
        f"label head {head[-1]}",
        f"label last {words[-1]}",
        *(f"label ending {head[-1][-size:]}" for size in (1, 2, 3)),
        *(f"label word {part}" for part in words[:8]),
    )


def neighbours(mention: Mention, offsets: range) -> set[str]:
    """Collect the words at these offsets, with those of other slots' labels."""
    tokens = mention.document.sentences[mention.sentence].tokens
    collected: set[str] = set()
    for place in (mention.index + offset for offset in offsets if offset):
        if 0 <= place < len(tokens):
            token = tokens[place]
            if isinstance(token, Word):
                collected.add(token.text.lower())
            elif token.entity != mention.reference.entity:
                label = mention.document.entities[token.entity].label
                collected.update(label_words(label, mention.language))
    return collected


def _slot_kind(mention: Mention, offset: int) -> str:
    tokens = mention.document.sentences[mention.sentence].tokens
    token = tokens[mention.index + offset] if 0 <= mention.index + offset < len(tokens) else None
    return (
        mention.document.entities[token.entity].type
        if isinstance(token, Reference)
        else word(mention, offset)
    )


def _context_cues(mention: Mention) -> list[str]:
    words = {offset: word(mention, offset) for offset in (-3, -2, -1, 1, 2, 3)}
    tags = {offset: tag(mention, offset) for offset in (-2, -1, 1, 2)}
    in_label = label_words(mention.entity.label, mention.language)
    near, sentence = neighbours(mention, range(-3, 4)), neighbours(mention, range(-25, 26))
    return [
        *(f"word {offset} {text}" for offset, text in words.items()),
        *(f"tag {offset} {text}" for offset, text in tags.items()),
        *(f"words {a} {words[a]} {words[b]}" for a, b in ((-2, -1), (-1, 1), (1, 2))),
        *(f"tags {a} {tags[a]} {tags[b]}" for a, b in ((-2, -1), (-1, 1), (1, 2))),
        f"kinds after {_slot_kind(mention, 1)} {_slot_kind(mention, 2)}",
        f"kinds before {_slot_kind(mention, -2)} {_slot_kind(mention, -1)}",
        f"repeats {in_label[0] == words[-1]} {in_label[-1] == words[1]} {words[1] in in_label}",
        f"last word near {in_label[-1] in near} {in_label[-1] in sentence}",
        f"first word near {in_label[0] in near} {in_label[0] in sentence}",
        *(f"near {text}" for text in sorted(near)),
    ]


def _discourse_cues(mention: Mention) -> list[str]:
    last, role = mention.antecedent, mention.reference.role
    cues = [
        f"mention {capped(mention.ordinal, 5)}",
        f"chain {capped(mention.chain_length.bit_length(), 5)} {mention.place_in_chain}",
        f"place {capped(mention.sentence, 3)} {capped(mention.index, 3)}",
        f"opens paragraph {opens_paragraph(mention)} {mention.is_first}",
    ]
    if last is not None:
        distance, words = capped(mention.sentence_distance, 3), mention.position - last.position
        before = last.antecedent
        cues += [
            f"sentences {distance}",
            f"distance {words.bit_length()}",
            f"paragraphs {capped(mention.paragraph_distance, 2)}",
            f"roles {last.reference.role} {role} {distance}",
            f"competitors {capped(competitors(mention), 2)} {distance}",
            f"between {capped(mention.rank - last.rank, 5)}",
            f"names between {capped(other_names(mention), 4) if words < _FAR else 'far'}",
            f"antecedent {capped(last.index, 2)} {capped(last.ordinal, 2)} {distance}",
            f"before antecedent {word(last, -1)}",
            f"after antecedent {word(last, 1)}",
            f"earlier {before and (before.reference.role, capped(last.sentence_distance, 2))}",
        ]
    return cues


def cues(mention: Mention, without: Collection[str]) -> list[str]:
    """List the slot's cues, except for the parts that an ablation goes `without`."""
    slot = mention.reference
    return [
        f"role {slot.role}",
        *(f"{name} {slot.attributes.get(name)}" for name in ("case", "synfunc")),
        *([f"ending {slot.attributes['ending']}"] if "ending" in slot.attributes else []),
        # The lists were made from the text, so their lengths say how varied its writer was.
        *(
            f"offers {form} {sum(o.form == form for o in slot.alternatives)}"
            for form in ("name", "description")
            if slot.alternatives
        ),
        *_entity_cues(mention.entity, mention.language),
        *([] if "words" in without else _context_cues(mention)),
        *([] if "discourse" in without else _discourse_cues(mention)),
    ]
