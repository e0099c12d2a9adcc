"""The two ways of scoring: that of Same et al. (2022), and that of the GREC tasks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from regbench.discourse import Document, Prediction
from regbench.evaluation.geval import GEVAL_METRICS, count_documents
from regbench.evaluation.metrics import METRICS, Metric, document_counts
from regbench.evaluation.scores import Scores
from regbench.evaluation.signature import data_digest

Protocol = Literal["same", "geval"]
METRICS_OF: dict[Protocol, dict[str, Metric]] = {"same": METRICS, "geval": GEVAL_METRICS}


def count(
    protocol: Protocol, documents: Sequence[Document], predictions: Mapping[str, Prediction]
) -> Scores:
    if protocol == "geval":
        scores = Scores.of(count_documents(documents, predictions))
    else:
        scores = Scores.of((d, document_counts(d, predictions)) for d in documents)
    return replace(scores, data=data_digest(documents))
