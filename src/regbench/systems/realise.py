"""Surface realisation: from a choice of form to a string."""

import re

from regbench.discourse import Prediction
from regbench.features.mentions import Mention
from regbench.language.pronouns import NOMINATIVE, inflect

_CLOSED_CLASS = frozenset([*NOMINATIVE, "the", "a", "an", "this", "that", "these", "those"])


def possessive(text: str) -> str:
    if text.endswith(("'s", "s'")):
        return text
    is_plural_noun = re.search(r"(^| )[a-z-]*[^\Wsui]s$", text)
    return f"{text}'" if is_plural_noun else f"{text}'s"


def as_name(mention: Mention) -> Prediction:
    """The entity's label, with 's where the corpus counts that as part of the slot."""
    label = mention.entity.label
    genitive = mention.reference.attributes.get("case") == "genitive"
    return Prediction(possessive(label) if genitive else label, "name")


def as_pronoun(mention: Mention, nominative: str | None) -> Prediction:
    """With no pronoun known, the name: a gender is never guessed."""
    if nominative is None:
        return as_name(mention)
    return Prediction(inflect(nominative, mention.reference.role), "pronoun")


def citation_form(mention: Mention) -> str:
    """The gold expression without a capital that it owes to starting a sentence."""
    text = mention.gold.text
    first = text.partition(" ")[0]
    is_own = first in mention.entity.label.split()
    if first.istitle() and first.lower() in _CLOSED_CLASS and not is_own:
        return text[0].lower() + text[1:]
    return text
