"""The form of an expression: name, description or pronoun."""

from regbench.discourse import Expression, Prediction
from regbench.language.record import Language
from regbench.language.spacing import pieces
from regbench.language.tokens import normalise

FORMS = ("name", "description", "pronoun")
EMPTY = "empty"
_DECLARED = {form: form for form in (*FORMS, EMPTY)} | {
    "proper name": "name",
    "common": "description",  # GREC's word
    "demonstrative": "description",
    "zero": EMPTY,
}


def has_determiner(text: str, language: Language) -> bool:
    """Say whether the text is an article or a demonstrative with more words after it."""
    first, space, _ = text.lower().partition(" ")
    return bool(space) and first in language.determiners.all


def form_of(text: str, language: Language, label: str = "") -> str:
    """Tell the form from the words as they were written, since "IT" is not "it"."""
    pronouns = language.pronouns
    if pronouns.nominative_of(text, label) or text.lower() in pronouns.other_third_person:
        return "pronoun"
    return "description" if has_determiner(normalise(text, language), language) else "name"


def declared_form(written: Expression | Prediction) -> str:
    """Return the form that it declares, or nothing if that is not a known one."""
    return _DECLARED.get(written.form.lower(), "")


def _is_empty(text: str) -> bool:
    return text.strip() in ("", "_")


def gold_form(gold: Expression, language: Language, has_words: bool = True) -> str:
    """Return the corpus's label, or else the form of the words. An empty answer is always empty."""
    if _is_empty(gold.text):
        return EMPTY if has_words else declared_form(gold) or EMPTY
    return declared_form(gold) or form_of(gold.text, language)


def predicted_form(
    prediction: Prediction, gold: Expression, language: Language, has_words: bool = True
) -> str:
    """Return the declared form, or else that of the words. The answer's words have its form."""
    if has_words and _is_empty(prediction.text):
        return EMPTY
    if declared := declared_form(prediction):
        return declared
    if gold.text and pieces(prediction.text, language) == pieces(gold.text, language):
        return gold_form(gold, language)
    return gold_form(Expression(prediction.text), language)
