"""A system that goes through a text and picks one alternative for each slot."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from regbench.discourse import Document, Expression, Prediction
from regbench.features.mentions import Mention, mentions
from regbench.language.alternatives import choose, fits_case, indices_of
from regbench.storage.files import read_record, write_record
from regbench.systems.base import System

Past = Mapping[Mention | None, Expression]
"""The expressions of the earlier slots: gold in training, and the system's own in prediction."""


def with_gold_past(documents: Sequence[Document]) -> Iterator[tuple[Mention, Past]]:
    for document in documents:
        past: dict[Mention | None, Expression] = {m: m.gold for m in mentions(document)}
        yield from ((mention, past) for mention in past if mention is not None)


def past_form(past: Past, mention: Mention | None) -> str:
    return past[mention].form if mention else "none"


def chosen_or_not(mention: Mention) -> list[str]:
    """Label the gold alternative "yes" and the others "no", for a binary classifier."""
    gold = indices_of(mention.document, mention.reference, mention.gold) or (-1,)
    return ["yes" if i == gold[0] else "no" for i in range(len(mention.reference.alternatives))]


def first_of_likeliest_form(mention: Mention, chances: Mapping[str, float]) -> int:
    """Pick the first plain alternative of the best type, for a system that chooses only types."""
    slot = mention.reference

    def rank(index: int) -> tuple[float, bool, bool]:
        option = slot.alternatives[index]
        emphatic = option.attributes.get("emphatic") == "yes"
        return -chances.get(option.form, 0), not fits_case(option, slot), emphatic

    return min(range(len(slot.alternatives)), key=rank)


class Chooser(System):
    model_type: ClassVar[Any] = None  # of what `fit` leaves in `model`
    model: Any = None

    @abstractmethod
    def choose(self, mention: Mention, past: Past) -> int: ...

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        predictions = {}
        for document in documents:
            past: dict[Mention | None, Expression] = {}
            for mention in mentions(document):
                slot, index = mention.reference, self.choose(mention, past)
                past[mention] = slot.alternatives[index]
                predictions[slot.id] = choose(document, slot, index)
        return predictions

    def save(self, folder: Path) -> None:
        write_record(folder / "learned.json", "chooser", {"model": msgspec.to_builtins(self.model)})

    def load(self, folder: Path) -> None:
        stored = read_record(folder / "learned.json", "chooser")["model"]
        self.model = msgspec.convert(stored, self.model_type)
