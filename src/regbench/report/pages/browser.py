"""Texts as they were written and as each system filled them, for the report and the example."""

import random
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from regbench.discourse import Document, Prediction, Sentence
from regbench.language.display import capitalised, paragraphs
from regbench.language.record import Language
from regbench.language.registry import language_of
from regbench.language.spacing import pieces
from regbench.language.tokens import detokenise
from regbench.report.pages.html import script_data

BySystem = Mapping[str, Mapping[str, Prediction]]
_PASSAGE_TOKENS = 100  # so that a phone shows about one version of a passage at once


class Slot(NamedTuple):
    fillings: list[str]  # the distinct ones, the original's first; "" if it is left out
    choices: list[int]  # the one that each system took
    entity: str


class Passage(NamedTuple):
    """A paragraph, or some sentences of a long one. The versions are compared by passage."""

    paragraph: int  # counted from 1
    pieces: list[str | Slot]


def _passages(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """Cut a long paragraph between sentences, into passages of about equal length."""
    length = sum(len(sentence.tokens) for sentence in sentences)
    count, done = max(1, round(length / _PASSAGE_TOKENS)), 0
    passages: dict[int, list[Sentence]] = {}
    for sentence in sentences:
        passages.setdefault(done * count // max(length, 1), []).append(sentence)
        done += len(sentence.tokens)
    return list(passages.values())


def _slot(written: Sequence[str], opens_sentence: bool, entity: str, language: Language) -> Slot:
    written = ["" if text.strip() in ("", "_") else text for text in written]
    distinct: dict[object, str] = {}
    for text in written:
        distinct.setdefault(pieces(text, language), detokenise(text, language))
    fillings = [capitalised(text) if opens_sentence else text for text in distinct.values()]
    return Slot(
        fillings, [list(distinct).index(pieces(text, language)) for text in written[1:]], entity
    )


def side_by_side(document: Document, predictions: BySystem) -> list[Passage]:
    """Return a text's passages with every slot, even one that somebody left empty."""
    gold = document.gold_texts()

    def slot(name: str, placeholder: str, entity: str) -> Slot:
        written = [gold[name], *(by_slot[name].text for by_slot in predictions.values())]
        return _slot(
            written, placeholder.isupper(), document.entities[entity].label, language_of(document)
        )

    placeholders = dict.fromkeys(gold, "x")
    by_paragraph = groupby(document.sentences, lambda sentence: sentence.paragraph)
    return [
        Passage(number, [slot(p.slot, p.text, p.entity) if p.slot else p.text for p in laid_out])
        for number, (_, sentences) in enumerate(by_paragraph, 1)
        for passage in _passages(list(sentences))
        for laid_out in paragraphs(replace(document, sentences=tuple(passage)), placeholders)
    ]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)  # as the page's search is


def _compact(piece: str | Slot) -> str | list[str]:
    """Encode a slot as its choices, a character for each system from "@" on, and its fillings."""
    if isinstance(piece, str):
        return _composed(piece)
    choices = "".join(chr(ord("@") + choice) for choice in piece.choices)
    return [choices, *map(_composed, piece.fillings)]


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
            shown = [[n, *map(_compact, parts)] for n, parts in side_by_side(document, predictions)]
            text = {"id": document.id, "subset": document.subset, "passages": shown}
            if (size := size_of(text) + 1) <= budget:
                kept[index], budget = text, budget - size
    return [kept[index] for index in sorted(kept)]
