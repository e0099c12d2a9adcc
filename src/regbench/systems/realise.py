"""Surface realisation: from a choice of form to a string."""

from regbench.discourse import Prediction
from regbench.features.mentions import Mention


def as_name(mention: Mention) -> Prediction:
    """Write the entity's label, in the genitive if the slot includes that ending."""
    label = mention.entity.label
    text = mention.language.possessive(label, mention.entity) if mention.is_genitive else label
    return Prediction(text, "name")


def as_pronoun(mention: Mention, nominative: str | None) -> Prediction:
    """Write the pronoun that fits the role. With none known, write the name and guess nothing."""
    if nominative is None:
        return as_name(mention)
    paradigm = mention.language.pronouns.paradigms[nominative]
    return Prediction(paradigm.in_role(mention.reference.role), "pronoun")


def gold_pronoun(mention: Mention) -> str | None:
    """Return the answer's nominative if it is a pronoun. "IT" is one only if the corpus says so."""
    text, pronouns = mention.gold.text, mention.language.pronouns
    if mention.gold.form == "pronoun":
        return pronouns.nominative_of(text.lower())
    return pronouns.nominative_of(text, mention.entity.label)


def citation_form(mention: Mention) -> str:
    """Return the answer without a capital that it owes to starting a sentence."""
    text, language = mention.gold.text, mention.language
    first = text.partition(" ")[0]
    lower = first.lower()
    is_closed_class = lower in language.pronouns.nominatives or lower in language.determiners.all
    if first.istitle() and is_closed_class and first not in mention.entity.label.split():
        return text[0].lower() + text[1:]
    return text
