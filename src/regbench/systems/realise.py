"""Surface realisation: from a choice of form to a string."""

import re

from regbench.discourse import Entity, Prediction
from regbench.features.mentions import Mention
from regbench.language.pronouns import NOMINATIVE, inflect, nominative_of

_CLOSED_CLASS = frozenset([*NOMINATIVE, "the", "a", "an", "this", "that", "these", "those"])
_GENITIVE = re.compile(r"(['\u2019]s|s ?['\u2019])$", re.IGNORECASE)
_COMMON_PLURAL = re.compile(r"(^| )[a-z-]*[^\Wsui]s$")
_NAME_IN_THE_PLURAL = re.compile(r" \S*[^\Wsuiao]s$")


def possessive(text: str, entity: Entity) -> str:
    """Put a name or description of the entity in the genitive, unless it is in it already.

    A plural in -s takes a bare apostrophe. So does one thing with such a name: the Pirates'.
    """
    if _GENITIVE.search(text):
        return text
    is_thing = entity.type not in ("person", "unknown") or text.lower().startswith("the ")
    is_plural = (
        _COMMON_PLURAL.search(text)
        or (entity.number == "plural" and re.search("[^s]s$", text))
        or (is_thing and _NAME_IN_THE_PLURAL.search(text))
    )
    return f"{text}'" if is_plural else f"{text}'s"


def as_name(mention: Mention) -> Prediction:
    """The entity's label, with 's where the corpus counts that as part of the slot."""
    label = mention.entity.label
    genitive = mention.reference.attributes.get("case") == "genitive"
    return Prediction(possessive(label, mention.entity) if genitive else label, "name")


def as_pronoun(mention: Mention, nominative: str | None) -> Prediction:
    """With no pronoun known, the name: a gender is never guessed."""
    if nominative is None:
        return as_name(mention)
    return Prediction(inflect(nominative, mention.reference.role), "pronoun")


def gold_pronoun(mention: Mention) -> str | None:
    """Return the answer's nominative if it is a pronoun. "IT" is one only if the corpus says so."""
    text = mention.gold.text
    if mention.gold.form == "pronoun":
        return nominative_of(text.lower())
    return nominative_of(text, mention.entity.label)


def citation_form(mention: Mention) -> str:
    """The gold expression without a capital that it owes to starting a sentence."""
    text = mention.gold.text
    first = text.partition(" ")[0]
    is_own = first in mention.entity.label.split()
    if first.istitle() and first.lower() in _CLOSED_CLASS and not is_own:
        return text[0].lower() + text[1:]
    return text
