from pathlib import Path

from regbench.evaluation.protocols import count
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import read_predictions


def run(protocol: str, dataset: Path, predictions: Path, scores: Path) -> None:
    """Count one run's right and wrong answers in each group of documents."""
    documents = read_dataset(dataset, layers=[])
    count(protocol, documents, read_predictions(predictions, documents)).save(scores)
