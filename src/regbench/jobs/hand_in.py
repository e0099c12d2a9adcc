from pathlib import Path

from regbench.dataset import read_dataset
from regbench.handed_in import read_handed_in
from regbench.predictions import write_predictions


def run(file: Path, dataset: Path, predictions: Path) -> None:
    write_predictions(predictions, read_handed_in(file, read_dataset(dataset, layers=[])))
