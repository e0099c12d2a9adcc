"""A few numbers from the start of a slow system's training, which change when its code does.

A stored run records them, and a test computes them again instead of training for minutes. They
are its inputs or its first losses, which other processors and libraries change only by rounding.
"""

import zlib
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from regbench.discourse import Document
from regbench.features.mentions import targets
from regbench.systems.base import Runtime, system_class
from regbench.systems.registry import SYSTEMS

TOLERANCE = 2e-3  # relative
_TARGETS = 150


def _first_texts(train: Sequence[Document]) -> Sequence[Document]:
    sizes = accumulate(len(document.targets()) for document in train)
    return train[: max(2, sum(size < _TARGETS for size in sizes) + 1)]


def _checksums(value: object) -> list[float]:
    """Return a checksum as single digits, so that no tolerance can hide a change."""
    return [float(digit) for digit in f"{zlib.crc32(repr(value).encode()):010}"]


def _first_losses(kind: Any, settings: Mapping[str, Any], texts: Sequence[Document]) -> list[float]:
    brief = {"epochs": 2, "batch_size": 1000, "max_length": 2, "dropout": 0.0}
    system = kind({**settings, **brief}, 1, Runtime(gpu=False))
    system.fit(texts, texts[:1])
    return [epoch["loss"] for epoch in system.details["history"]]


def _features(kind: Any, settings: Mapping[str, Any], texts: Sequence[Document]) -> list[float]:
    import numpy as np

    from regbench.systems.ranker.evidence import shortlists
    from regbench.systems.ranker.knowledge import Knowledge
    from regbench.systems.ranker.slots import Slot

    typed = kind({**settings, "context_models": 1, "passes": 1, "dropout": 0.0}).settings
    slots = [Slot.of(mention, typed) for mention in targets(texts)]
    listed = shortlists(Knowledge.learn(slots, typed, 1), slots, "discourse" not in typed.without)
    rows = np.array([row for _, rows in listed for row in rows], np.float64)
    sums: list[float] = np.nansum(np.abs(rows), axis=0).tolist()
    return [total for total in sums if total]  # a feature that is never used changes nothing


def _cloze(kind: Any, settings: Mapping[str, Any], texts: Sequence[Document]) -> list[float]:
    from regbench.systems.hybrid.cloze import passages

    lengths = settings["passage_pieces"], settings["context_pieces"]
    read = [
        (passage.pieces, list(map(tuple, passage.gaps)))
        for text in texts
        for passage in passages(text, lambda word: (zlib.crc32(word.encode()),), 0, *lengths)
    ]
    return _checksums(read) + _features(kind, settings, texts)


def _passages(kind: Any, settings: Mapping[str, Any], texts: Sequence[Document]) -> list[float]:
    from regbench.systems.plm.passages import passages

    return _checksums(list(map(tuple, passages(texts, kind(settings).settings))))


_BY_COST: dict[str, Callable[[Any, Mapping[str, Any], Sequence[Document]], list[float]]] = {
    "neural": _first_losses,
    "ranker": _features,
    "hybrid": _cloze,
    "plm": _passages,
}


def is_slow(system: str) -> bool:
    """Say whether a built-in system takes too long for the tests to train it."""
    return SYSTEMS[system].cost in _BY_COST


def probe(system: str, settings: Mapping[str, Any], train: Sequence[Document]) -> list[float]:
    """Compute a slow system's numbers on the first texts of its training set."""
    entry = SYSTEMS[system]
    numbers = _BY_COST[entry.cost](system_class(entry.target), settings, _first_texts(train))
    return [float(f"{number:.5g}") for number in numbers]
