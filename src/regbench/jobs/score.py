from pathlib import Path

from regbench.dataset import read_dataset
from regbench.evaluation.protocols import Protocol, count
from regbench.predictions import read_predictions


def run(protocol: Protocol, dataset: Path, predictions: Path, scores: Path) -> None:
    documents = read_dataset(dataset, layers=[])
    count(protocol, documents, read_predictions(predictions, documents)).save(scores)
