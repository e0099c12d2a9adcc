"""The one way from documents to predictions: the system never sees the answers."""

from collections.abc import Sequence

from regbench.discourse import Document, Expression, Prediction
from regbench.language.alternatives import nearest
from regbench.language.forms import predicted_form
from regbench.storage.predictions import check_ids
from regbench.systems.base import System


def predict_blind(system: System, documents: Sequence[Document]) -> dict[str, Prediction]:
    hidden = [document.without_answers() for document in documents]
    has_words = all(document.has_words for document in documents)
    predictions = system.predict(hidden) if has_words else system.predict_forms(hidden)
    check_ids(list(predictions), hidden, f"the predictions of {type(system).__name__}")
    if not has_words:
        no_answer = Expression("")
        return {
            slot: Prediction("", predicted_form(prediction, no_answer, has_words=False))
            for slot, prediction in predictions.items()
        }
    return {
        slot.id: nearest(document, slot, predictions[slot.id])
        if slot.alternatives and not predictions[slot.id].alternative
        else predictions[slot.id]
        for document in hidden
        for slot in document.targets()
    }
