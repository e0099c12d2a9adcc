"""The texts of the report's browser, as compact data for its script."""

import json
import random
from collections.abc import Mapping, Sequence
from typing import Any

from regbench.discourse import Document, Prediction
from regbench.language.display import capitalised, paragraphs
from regbench.language.spacing import pieces
from regbench.language.tokens import detokenise


def _text(
    document: Document, predictions: Mapping[str, Mapping[str, Prediction]]
) -> dict[str, Any]:
    """A slot is its distinct fillings, the original's first, and the one that each system took."""
    gold = document.gold_texts()
    shown: list[list[Any]] = []
    for paragraph in paragraphs(document, dict.fromkeys(gold, "x")):
        shown.append([])
        for piece in paragraph:
            if not piece.slot:
                shown[-1].append(piece.text)
                continue
            written = [
                gold[piece.slot],
                *(by_slot[piece.slot].text for by_slot in predictions.values()),
            ]
            distinct = {pieces(text): detokenise(text) for text in reversed(written)}
            keys = list(dict.fromkeys(map(pieces, written)))
            texts = [
                capitalised(distinct[key]) if piece.text == "X" else distinct[key] for key in keys
            ]
            shown[-1].append([texts, [keys.index(pieces(text)) for text in written[1:]]])
    return {"id": document.id, "subset": document.subset, "paragraphs": shown}


def size_of(data: object) -> int:
    return len(json.dumps(data, separators=(",", ":")))


def browsable(
    documents: Sequence[Document], predictions: Mapping[str, Mapping[str, Prediction]], budget: int
) -> list[dict[str, Any]]:
    """All texts if they fit into `budget` bytes, and else a seeded sample that does."""
    kept = {}
    for index in random.Random(1).sample(range(len(documents)), len(documents)):
        if documents[index].targets():
            text = _text(documents[index], predictions)
            if (size := size_of(text)) <= budget:
                kept[index], budget = text, budget - size
    return [kept[index] for index in sorted(kept)]
