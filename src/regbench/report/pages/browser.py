"""Texts as they were written and as each system filled them, for the report and the example."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from regbench.discourse import Document, Prediction
from regbench.language.display import capitalised, paragraphs
from regbench.language.record import Language
from regbench.language.registry import language_of
from regbench.language.spacing import pieces
from regbench.language.tokens import detokenise
from regbench.report.pages.html import script_data

BySystem = Mapping[str, Mapping[str, Prediction]]


class Slot(NamedTuple):
    fillings: list[str]  # the distinct ones, the original's first; "" if it is left out
    choices: list[int]  # the one that each system took
    entity: str


def _slot(written: Sequence[str], opens_sentence: bool, entity: str, language: Language) -> Slot:
    written = ["" if text.strip() in ("", "_") else text for text in written]
    distinct: dict[object, str] = {}
    for text in written:
        distinct.setdefault(pieces(text, language), detokenise(text, language))
    fillings = [capitalised(text) if opens_sentence else text for text in distinct.values()]
    return Slot(
        fillings, [list(distinct).index(pieces(text, language)) for text in written[1:]], entity
    )


def side_by_side(document: Document, predictions: BySystem) -> list[list[str | Slot]]:
    """Return a text's paragraphs with every slot, even one that somebody left empty."""
    gold = document.gold_texts()

    def slot(name: str, placeholder: str, entity: str) -> Slot:
        written = [gold[name], *(by_slot[name].text for by_slot in predictions.values())]
        return _slot(
            written, placeholder.isupper(), document.entities[entity].label, language_of(document)
        )

    return [
        [slot(p.slot, p.text, p.entity) if p.slot else p.text for p in paragraph]
        for paragraph in paragraphs(document, dict.fromkeys(gold, "x"))
    ]


def _compact(piece: str | Slot) -> str | list[str]:
    """Encode a slot as its choices, a character for each system from "@" on, and its fillings."""
    if isinstance(piece, str):
        return piece
    return ["".join(chr(ord("@") + choice) for choice in piece.choices), *piece.fillings]


def size_of(data: object) -> int:
    return len(script_data(data).encode())


def browsable(
    documents: Sequence[Document], predictions: BySystem, budget: int
) -> list[dict[str, Any]]:
    """Encode all texts if they fit into `budget` bytes, and else a seeded sample that does."""
    kept = {}
    for index in random.Random(1).sample(range(len(documents)), len(documents)):
        document = documents[index]
        if document.targets():
            shown = [list(map(_compact, parts)) for parts in side_by_side(document, predictions)]
            text = {"id": document.id, "subset": document.subset, "paragraphs": shown}
            if (size := size_of(text) + 1) <= budget:
                kept[index], budget = text, budget - size
    return [kept[index] for index in sorted(kept)]
