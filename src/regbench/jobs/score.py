from pathlib import Path

from regbench.dataset import read_dataset
from regbench.evaluation.metrics import document_counts
from regbench.evaluation.scores import Scores
from regbench.predictions import read_predictions


def run(dataset: Path, predictions: Path, scores: Path) -> None:
    documents = read_dataset(dataset, layers=[])
    found = read_predictions(predictions, documents)
    Scores.of((document, document_counts(document, found)) for document in documents).save(scores)
