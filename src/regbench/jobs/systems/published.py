from pathlib import Path

from regbench.corpora.formats.grec_2023.reader import published_predictions
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import write_predictions


def run(lists: Path, dataset: Path, predictions: Path) -> None:
    """Write the forms that a split's authors published, in our format."""
    documents = read_dataset(dataset, layers=[])
    write_predictions(predictions, published_predictions(lists, predictions.stem, documents))
