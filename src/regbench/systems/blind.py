"""The one way from documents to predictions, which takes the answers out first.

What was derived from the answers stays, such as a label that was made from an entity's mentions.
docs/method/systems.md lists those exceptions.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from regbench.discourse import Document, Expression, Prediction, Reference
from regbench.errors import InputError
from regbench.language.alternatives import nearest
from regbench.language.forms import predicted_form
from regbench.language.probabilities import check_probabilities, likeliest
from regbench.language.registry import language_of
from regbench.storage.predictions import check_ids
from regbench.systems.base import System


def predict_blind(system: System, documents: Sequence[Document]) -> dict[str, Prediction]:
    """Let a system fill the documents without their answers, and check what it returns."""
    hidden = [document.without_answers() for document in documents]
    asks_for_forms = any(document.asks_for_forms for document in documents)
    predictions = system.predict_forms(hidden) if asks_for_forms else system.predict(hidden)
    place = f"the predictions of {type(system).__name__}"
    check_ids(list(predictions), hidden, place)
    return {
        slot.id: _fitted(document, slot, _checked(predictions[slot.id], f"{place}, slot {slot.id}"))
        for document in hidden
        for slot in document.targets()
    }


def _checked(prediction: Prediction, place: str) -> Prediction:
    try:
        probabilities = {form: float(p) for form, p in prediction.probabilities.items()}
        check_probabilities(probabilities)
    except InputError as error:
        raise InputError(error.cause, place) from None
    except (AttributeError, TypeError, ValueError):
        raise InputError("the probabilities are not a dict from forms to numbers", place) from None
    if not probabilities:
        return prediction
    has_chosen = prediction.text or prediction.form or prediction.alternative
    form = prediction.form if has_chosen else likeliest(probabilities)
    return replace(prediction, form=form, probabilities=probabilities)


def _fitted(document: Document, slot: Reference, prediction: Prediction) -> Prediction:
    """Fit a prediction to the corpus, which may have no words, or allow only alternatives."""
    if not document.has_words:
        form = predicted_form(prediction, Expression(""), language_of(document), has_words=False)
        return Prediction("", form, probabilities=prediction.probabilities)
    if slot.alternatives and not prediction.alternative:
        return replace(nearest(document, slot, prediction), probabilities=prediction.probabilities)
    return prediction
