"""The two ways of scoring: that of Same et al. (2022), and that of the GREC tasks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from regbench.discourse import Document, Prediction
from regbench.evaluation import geval, metrics
from regbench.evaluation.metric import Metric
from regbench.evaluation.scores import Scores
from regbench.evaluation.signature import data_digest

Predictions = Mapping[str, Prediction]
Counted = Iterable[tuple[Document, Mapping[str, float]]]


@dataclass(frozen=True)
class Protocol:
    count: Callable[[Sequence[Document], Predictions], Counted]
    metrics: Mapping[str, Metric]
    headline: str  # the metric that says which system leads
    is_grec: bool = False  # systems choose among alternatives, and letters are Tukey's

    def main_metrics(self) -> list[str]:
        others = (name for name, metric in self.metrics.items() if metric.is_main)
        return list(dict.fromkeys([self.headline, *others]))


PROTOCOLS = {
    "same": Protocol(metrics.count_documents, metrics.METRICS, "accuracy"),
    "geval": Protocol(geval.count_documents, geval.GEVAL_METRICS, "string_accuracy", is_grec=True),
}
ALL_METRICS = {name: m for protocol in PROTOCOLS.values() for name, m in protocol.metrics.items()}


def count(protocol: str, documents: Sequence[Document], predictions: Predictions) -> Scores:
    scores = Scores.of(PROTOCOLS[protocol].count(documents, predictions))
    return replace(scores, data=data_digest(documents))
