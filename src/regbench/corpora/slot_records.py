"""The export of pairs: a flat record for each slot, with the same fields in every split."""

from collections.abc import Iterator
from typing import Any

from regbench.discourse import Document
from regbench.features.surroundings import texts_around
from regbench.language.alternatives import choose
from regbench.language.forms import gold_form
from regbench.language.registry import language_of

CONTEXT = 300  # tokens on each side, as the whole of a long text for every slot would be too much


def slot_records(document: Document, export: str) -> Iterator[dict[str, Any]]:
    """Yield each target's record. The other slots are labels, so no text holds an answer.

    Every field is a string, but for GREC's list of alternatives. A hidden answer is empty.
    """
    slots, language = document.targets(), language_of(document)
    labels = {slot.id: document.entities[slot.entity].label for slot in slots}
    around = texts_around(document, labels, CONTEXT)
    for slot in slots:
        entity = document.entities[slot.entity]
        record: dict[str, Any] = {
            "id": slot.id,
            "text_before": around[slot.id][0],
            "text_after": around[slot.id][1],
            "label": entity.label,
            "entity_type": entity.type,
            "gender": entity.gender,
            "number": entity.number,
            "role": slot.role,
            "case": slot.attributes.get("case", ""),
            "document": document.id,
            "domain": document.metadata.get("domain", ""),
            "subset": document.subset,
            "answer": slot.gold[0].text if slot.gold else "",
            "answer_form": gold_form(slot.gold[0], language, document.has_words)
            if slot.gold
            else "",
            "export": export,
        }
        if slot.alternatives:
            places = range(len(slot.alternatives))
            record["alternatives"] = [choose(document, slot, place).text for place in places]
        yield record
