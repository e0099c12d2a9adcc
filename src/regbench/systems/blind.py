"""The one way from documents to predictions: the system never sees the answers."""

from collections.abc import Sequence

from regbench.discourse import Document, Prediction
from regbench.language.alternatives import nearest
from regbench.storage.predictions import check_ids
from regbench.systems.base import System


def predict_blind(system: System, documents: Sequence[Document]) -> dict[str, Prediction]:
    hidden = [document.without_answers() for document in documents]
    predictions = system.predict(hidden)
    check_ids(list(predictions), hidden, f"the predictions of {type(system).__name__}")
    return {
        slot.id: nearest(document, slot, predictions[slot.id])
        if slot.alternatives and not predictions[slot.id].alternative
        else predictions[slot.id]
        for document in hidden
        for slot in document.targets()
    }
