"""Texts that a measure of who is meant must not reward."""

import random

from msgspec.structs import replace

from regbench import Prediction
from regbench.coreference.finished_texts import finish
from regbench.language.registry import ENGLISH


def _pronoun(document, slot):
    nominative = ENGLISH.pronouns.for_entity(document.entities[slot.entity]) or "they"
    return ENGLISH.pronouns.paradigms[nominative].in_role(slot.role)


def _in_case(name, slot):
    return f"{name}'s" if slot.attributes.get("case") == "genitive" else name


def _invented_name(document, slot):
    seeded = random.Random(f"{document.id} {slot.entity}")
    syllables = (seeded.choice("bdgkmnrvz") + seeded.choice("aeiou") for _ in range(4))
    return _in_case("".join(syllables).title(), slot)


def _label(document, slot):
    return _in_case(document.entities[slot.entity].label, slot)


def _anothers_label(document, slot):
    keys = list(document.entities)
    return _label(document, replace(slot, entity=keys[keys.index(slot.entity) - 1]))


CONTROLS = {
    "pronouns": _pronoun,
    "invented": _invented_name,
    "labels": _label,
    "swapped": _anothers_label,
}


def control_text(document, control):
    """Fill a document by a control, even with words that are not among its alternatives."""
    if control == "originals":
        return finish(document)
    free = document.map_references(lambda slot: replace(slot, alternatives=()))
    return finish(free, {s.id: Prediction(CONTROLS[control](free, s)) for s in free.targets()})
