"""Accuracy without the slots whose answer the entity's label gives away.

A corpus of chains has no names for its entities, so each label is made from a mention. The slots
that this reveals are found from the answers when scoring, and no system is told which they are.

A label that several slots share, or that gives away a part of an answer, stays in.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from regbench.discourse import Document, Prediction
from regbench.evaluation.metric import Metric, ratio
from regbench.language.registry import language_of
from regbench.language.spacing import pieces

UNREVEALED = "accuracy_unrevealed"
UNREVEALED_METRICS = {
    UNREVEALED: Metric(
        ratio("unrevealed_correct", "unrevealed_references"),
        "Unrev. acc.",
        "Unrevealed accuracy",
    )
}


def revealed_slots(document: Document) -> set[str]:
    """Return the ids of the slots that alone, among their entity's, have the label as answer."""
    language = language_of(document)
    with_label: defaultdict[str, list[str]] = defaultdict(list)
    for slot in document.targets():
        entity = document.entities[slot.entity]
        label = language.inflected(entity.label, entity, slot.attributes.get("case", ""))
        if pieces(slot.gold[0].text, language) == pieces(label, language):
            with_label[slot.entity].append(slot.id)
    return {slots[0] for slots in with_label.values() if len(slots) == 1}


def unrevealed_counts(
    document: Document, predictions: Mapping[str, Prediction], revealed: Collection[str]
) -> dict[str, int]:
    """Count the other slots and the right answers in them. Without any, there is no count."""
    language = language_of(document)
    right = [
        pieces(predictions[slot.id].text, language) == pieces(slot.gold[0].text, language)
        for slot in document.targets()
        if slot.id not in revealed
    ]
    return {"unrevealed_correct": sum(right), "unrevealed_references": len(right)} if right else {}
