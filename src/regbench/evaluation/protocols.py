"""The ways of scoring: that of Same et al. (2022), GREC's, and three that go by the form alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from regbench.discourse import BY_FORM, Document, Prediction
from regbench.evaluation import by_slot, geval, metrics
from regbench.evaluation.as_published import AS_PUBLISHED_METRICS, published_counts
from regbench.evaluation.coreference import RESOLVER_METRICS
from regbench.evaluation.forms import (
    FORM_ACCURACY,
    FORM_METRICS,
    counts_without_words,
    form_counts,
    form_pairs,
    with_pronouns_declared,
)
from regbench.evaluation.metric import Metric
from regbench.evaluation.passages import passages
from regbench.evaluation.scores import Scores
from regbench.evaluation.signature import data_digest
from regbench.evaluation.unrevealed import UNREVEALED_METRICS, revealed_slots, unrevealed_counts
from regbench.evaluation.variation import JSD, VARIATION_METRICS, count_distances
from regbench.language.registry import language_of
from regbench.storage.predictions import has_words

Predictions = Mapping[str, Prediction]
Counted = Iterable[tuple[Document, Mapping[str, float]]]


@dataclass(frozen=True)
class Protocol:
    count: Callable[[Sequence[Document], Predictions], Counted]
    score_slots: Callable[[Document, Predictions], by_slot.Rows]  # what `count` adds up
    metrics: Mapping[str, Metric]
    headline: str  # the metric that says which system leads
    has_words: bool = True  # false: it scores only forms
    is_grec: bool = False  # systems choose among alternatives, and Belz et al.'s analysis is added
    has_texts: bool = True  # false: its corpora have no words at all

    def main_metrics(self) -> list[str]:
        others = [name for name, metric in self.metrics.items() if metric.is_main]
        if not self.has_words:
            others = [name for name in FORM_METRICS if name in self.metrics]
            others = others if self.has_texts else [FORM_ACCURACY]
        return list(dict.fromkeys([self.headline, *others]))


def _has_zeros(document: Document) -> bool:
    return language_of(document).grammar.drops_pronouns


def _count_words(documents: Sequence[Document], predictions: Predictions) -> Counted:
    for document in documents:
        counts = dict(metrics.document_counts(document, predictions))
        counts |= published_counts(document, metrics.as_scored(document, predictions))
        pairs = form_pairs(document, predictions, has_words=True)
        yield document, counts | form_counts(pairs, _has_zeros(document))


def _count_forms(documents: Sequence[Document], predictions: Predictions) -> Counted:
    for document in documents:
        pairs = form_pairs(document, predictions, has_words=False)
        yield document, counts_without_words(pairs) | form_counts(pairs, _has_zeros(document))


def _count_choices(documents: Sequence[Document], predictions: Predictions) -> Counted:
    """Count the declared forms, whether or not the system found words for them."""
    for document in documents:
        pairs = form_pairs(document, predictions, has_words=False)
        yield document, form_counts(pairs, _has_zeros(document))


_SAME_METRICS = {"accuracy": metrics.METRICS["accuracy"]} | UNREVEALED_METRICS  # side by side
_SAME_METRICS |= metrics.METRICS | AS_PUBLISHED_METRICS | FORM_METRICS
PROTOCOLS = {
    "same": Protocol(_count_words, by_slot.by_words, _SAME_METRICS, "accuracy"),
    "geval": Protocol(
        geval.count_documents,
        by_slot.by_geval,
        geval.GEVAL_METRICS,
        "string_accuracy",
        is_grec=True,
    ),
    "forms": Protocol(
        _count_forms, by_slot.by_forms, _SAME_METRICS, "f1", has_words=False, has_texts=False
    ),
    BY_FORM: Protocol(
        _count_choices, by_slot.by_forms, FORM_METRICS, FORM_ACCURACY, has_words=False
    ),
    "variation": Protocol(
        count_distances, by_slot.by_variation, VARIATION_METRICS, JSD, has_words=False
    ),
}
ALL_METRICS = {name: m for protocol in PROTOCOLS.values() for name, m in protocol.metrics.items()}
ALL_METRICS |= RESOLVER_METRICS  # which are counted from resolvers' chains, whatever the protocol


def protocol_for(documents: Sequence[Document]) -> str:
    if not all(document.has_words for document in documents):
        return "forms"
    if documents and (stated := documents[0].metadata.get("scored_by", "")) in PROTOCOLS:
        return stated
    chooses = all(slot.alternatives for document in documents for slot in document.targets())
    return "geval" if chooses else "same"


def count(
    protocol: str,
    documents: Sequence[Document],
    predictions: Predictions,
    labels_from_mentions: bool = False,
) -> Scores:
    """Count what the protocol's metrics need. Predictions without words get only forms' counts."""
    parts, predictions = list(passages(documents)), with_pronouns_declared(documents, predictions)
    if has_words(predictions) or not PROTOCOLS[protocol].has_words:
        counted = PROTOCOLS[protocol].count(parts, predictions)
        if labels_from_mentions and PROTOCOLS[protocol].has_words:
            revealed = {slot for document in documents for slot in revealed_slots(document)}
            counted = (
                (d, {**c, **unrevealed_counts(d, predictions, revealed)}) for d, c in counted
            )
    else:
        skips_empty = PROTOCOLS[protocol].is_grec  # as it does with words
        counted = _count_forms([d for d in parts if d.targets() or not skips_empty], predictions)
    return replace(Scores.of(counted), data=data_digest(documents))


def score_slots(
    protocol: str, documents: Sequence[Document], predictions: Predictions
) -> by_slot.Rows:
    """Score each target by itself, so that the means are those that `count` leads to."""
    kind = PROTOCOLS[protocol]
    score, predictions = kind.score_slots, with_pronouns_declared(documents, predictions)
    if kind.has_words and not has_words(predictions):
        score = partial(by_slot.without_words, is_grec=kind.is_grec)
    return [row for document in documents for row in score(document, predictions)]
