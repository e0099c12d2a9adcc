"""How near a system's probabilities of forms are to what many writers chose for each slot."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regbench.discourse import Document, Prediction, Reference
from regbench.evaluation.metric import Metric, ratio
from regbench.language.probabilities import FIVE_FORMS, five_way_form, probabilities_of
from regbench.language.record import Language
from regbench.language.registry import language_of

Shares = NDArray[np.float64]  # the last axis is FIVE_FORMS
Counted = Iterator[tuple[Document, dict[str, float]]]

JSD = "jsd"
VARIATION_METRICS = {
    JSD: Metric(
        ratio("js_distance", "gaps", 1),
        "JSD",
        "Jensen-Shannon distance",
        lower_is_better=True,
        is_main=True,
        decimals=3,
    )
}
_DRAWS = 2000  # for each gap's floor


def js_distance(first: Shares, second: Shares) -> Shares:
    """Return the square root of the Jensen-Shannon divergence in bits, from 0 to 1."""

    def entropy(shares: Shares) -> Shares:
        bits: Shares = -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1)
        return bits

    divergence = entropy((first + second) / 2) - (entropy(first) + entropy(second)) / 2
    return np.sqrt(np.clip(divergence, 0, 1))


def writers_shares(slot: Reference, language: Language) -> Shares:
    forms = [five_way_form(answer, language) for answer in slot.by_writers()]
    return np.array([forms.count(form) / len(forms) for form in FIVE_FORMS])


def _shares(prediction: Prediction, language: Language) -> Shares:
    probabilities = probabilities_of(prediction, language)
    rounded = np.array([probabilities.get(form, 0.0) for form in FIVE_FORMS])
    return np.asarray(rounded / rounded.sum())


def slot_distance(slot: Reference, prediction: Prediction, language: Language) -> Shares:
    return js_distance(writers_shares(slot, language), _shares(prediction, language))


def _summed(distances: Sequence[Shares]) -> dict[str, float]:
    return {"gaps": len(distances), "js_distance": float(np.sum(distances))}


def count_distances(
    documents: Sequence[Document], predictions: Mapping[str, Prediction]
) -> Counted:
    for document in documents:
        language = language_of(document)
        slots = document.targets()
        yield document, _summed([slot_distance(s, predictions[s.id], language) for s in slots])


def uniform_guess(documents: Sequence[Document]) -> Counted:
    guess = Prediction("", probabilities=dict.fromkeys(FIVE_FORMS, 1 / len(FIVE_FORMS)))
    return count_distances(documents, {s.id: guess for d in documents for s in d.targets()})


def original_author(documents: Sequence[Document]) -> Counted:
    slots = (slot for document in documents for slot in document.targets())
    return count_distances(
        documents, {s.id: Prediction(s.gold[0].text, s.gold[0].form) for s in slots}
    )


def sampling_floor(documents: Sequence[Document]) -> Counted:
    """Count what a system that knew each gap's true shares would score against so few writers.

    The writers' shares stand in for the true ones, and as many writers are drawn from them again.
    """
    generator = np.random.default_rng(1)

    def expected(slot: Reference, language: Language) -> Shares:
        shares, writers = writers_shares(slot, language), len(slot.by_writers())
        drawn = generator.multinomial(writers, shares, _DRAWS) / writers
        return np.asarray(js_distance(shares, drawn).mean())

    for document in documents:
        yield document, _summed([expected(s, language_of(document)) for s in document.targets()])


class Yardstick(NamedTuple):
    """A row that no system gives. It may be made from the answers."""

    title: str
    distances: Callable[[Sequence[Document]], Counted]


YARDSTICKS = {
    "uniform": Yardstick("Uniform guess", uniform_guess),
    "original-author": Yardstick("Original author", original_author),
    "sampling-floor": Yardstick("Floor from sampling", sampling_floor),
}
