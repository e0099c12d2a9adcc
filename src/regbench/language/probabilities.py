"""Probabilities of forms. Unlike the form metrics, they tell demonstratives from descriptions."""

import math
from collections.abc import Iterable, Mapping

from regbench.discourse import Expression, Prediction
from regbench.errors import InputError
from regbench.language.forms import EMPTY, FORMS, declared_form, gold_form
from regbench.language.record import Language

DEMONSTRATIVE = "demonstrative"
FIVE_FORMS = (*FORMS, DEMONSTRATIVE, EMPTY)
_ROUNDING = 0.005 + 1e-9  # of each probability, if it was written with two decimals


def five_way_name(form: str) -> str:
    """Return which of the five forms is meant by this name, or nothing if none is."""
    return DEMONSTRATIVE if form.lower() == DEMONSTRATIVE else declared_form(Expression("", form))


def five_way_form(written: Expression | Prediction, language: Language) -> str:
    """Return the form that is declared, or else that of the words."""
    if declared := five_way_name(written.form):
        return declared
    if "".join(written.text.lower().split()[:1]) in language.determiners.demonstrative:
        return DEMONSTRATIVE
    return gold_form(Expression(written.text), language)


def form_probabilities(weights: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Return each form's share of the weights. A form may recur, and unknown ones are left out."""
    sums = dict.fromkeys(FIVE_FORMS, 0.0)
    for form, weight in weights:
        if known := five_way_name(form):
            sums[known] += float(weight)
    total = sum(sums.values())
    shares = {form: round(weight / total, 6) for form, weight in sums.items() if weight}
    return {form: share for form, share in shares.items() if share}


def probabilities_of(prediction: Prediction, language: Language) -> Mapping[str, float]:
    """Return the prediction's probabilities. Without any, it is certain of its form."""
    return prediction.probabilities or {five_way_form(prediction, language): 1.0}


def likeliest(probabilities: Mapping[str, float]) -> str:
    return max(FIVE_FORMS, key=lambda form: probabilities.get(form, 0))


def check_probabilities(probabilities: Mapping[str, float]) -> None:
    """Refuse what is no distribution over the forms. The caller adds the place to the error."""
    for form, probability in probabilities.items():
        if form not in FIVE_FORMS:
            raise InputError(f"{form!r} has a probability; the forms are {', '.join(FIVE_FORMS)}")
        if math.isnan(probability):
            raise InputError(f"the probability of {form} is not a number")
        if probability < 0:
            raise InputError(f"the probability of {form} is negative ({probability:g})")
    total = sum(probabilities.values())
    if probabilities and abs(total - 1) > _ROUNDING * len(probabilities):
        terms = ", ".join(f"{form} {probability:g}" for form, probability in probabilities.items())
        raise InputError(f"the probabilities sum to {total:g}, not to 1 ({terms})")
