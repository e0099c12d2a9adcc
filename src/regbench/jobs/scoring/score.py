from pathlib import Path

from regbench.evaluation.protocols import count
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import read_predictions


def run(protocol: str, has_chains: bool, dataset: Path, predictions: Path, scores: Path) -> None:
    """Count one run's right and wrong answers in each group of documents."""
    documents = read_dataset(dataset, layers=[])
    written = read_predictions(predictions, documents)
    count(protocol, documents, written, labels_from_mentions=has_chains).save(scores)
