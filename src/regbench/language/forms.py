"""The form of an expression: name, description or pronoun."""

import re

from regbench.discourse import Expression, Prediction
from regbench.language.pronouns import nominative_of
from regbench.language.spacing import pieces
from regbench.language.tokens import normalise

FORMS = ("name", "description", "pronoun")
EMPTY = "empty"
_DESCRIPTION = re.compile("(the|an?|this|that|these|those) ")
_DECLARED = {form: form for form in (*FORMS, EMPTY)} | {
    "proper name": "name",
    "common": "description",  # GREC's word
    "demonstrative": "description",
    "zero": EMPTY,
}


def form_of(text: str, label: str = "") -> str:
    """Tell the form from the words as they were written, since "IT" is not "it"."""
    if nominative_of(text, label):
        return "pronoun"
    return "description" if has_determiner(normalise(text)) else "name"


def has_determiner(text: str) -> bool:
    """Say whether the text starts with an article or a demonstrative."""
    return bool(_DESCRIPTION.match(text.lower()))


def declared_form(written: Expression | Prediction) -> str:
    """Nothing if it declares none that is known."""
    return _DECLARED.get(written.form.lower(), "")


def _form_of_words(text: str) -> str:
    return EMPTY if text.strip() in ("", "_") else form_of(text)


def gold_form(gold: Expression, has_words: bool = True) -> str:
    """As the corpus labels it, and otherwise by its words. An empty answer is always empty."""
    by_words = _form_of_words(gold.text)
    return EMPTY if has_words and by_words == EMPTY else declared_form(gold) or by_words


def predicted_form(prediction: Prediction, gold: Expression, has_words: bool = True) -> str:
    """As the system declares it, and otherwise by its words. The answer's words have its form."""
    if has_words and _form_of_words(prediction.text) == EMPTY:
        return EMPTY
    if declared := declared_form(prediction):
        return declared
    if gold.text and pieces(prediction.text) == pieces(gold.text):
        return gold_form(gold)
    return _form_of_words(prediction.text)
