"""Surface realisation: from a choice of form to a string."""

from regbench.discourse import Prediction
from regbench.features.mentions import Mention
from regbench.language.forms import EMPTY


def as_name(mention: Mention) -> Prediction:
    """Write the entity's label in the slot's case."""
    entity = mention.entity
    text = mention.language.inflected(entity.label, entity, mention.case)
    return Prediction(text, label_form(mention))


def label_form(mention: Mention) -> str:
    """Return the form that writing the label counts as.

    The paper calls it a name. Where only forms can be scored, that would fail the rules on every
    entity that has no name, so there a label that ends in a common noun is a description.
    """
    is_common = mention.entity.label.rpartition(" ")[2].islower()
    return "description" if is_common and mention.language.grammar.names_inflect else "name"


def as_pronoun(mention: Mention, nominative: str | None) -> Prediction:
    """Write the pronoun that fits the slot. With none known, write the name and guess nothing."""
    paradigm = mention.language.pronouns.paradigms.get(nominative or "")
    text = paradigm and paradigm.in_slot(mention.reference)
    return Prediction(text, "pronoun") if text else as_name(mention)


def is_zero(mention: Mention, form: str) -> bool:
    """Say whether this form, in the slot's language, is written as nothing."""
    return form == EMPTY and mention.language.grammar.drops_pronouns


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
    is_closed_class |= mention.gold.form == "pronoun" and not language.pronouns.third_person
    if first.istitle() and is_closed_class and first not in mention.entity.label.split():
        return text[0].lower() + text[1:]
    return text
