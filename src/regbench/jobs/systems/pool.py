from pathlib import Path

from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import check_ids, read_predictions, write_predictions


def run(by_fold: list[Path], folds: list[Path], dataset: Path, predictions: Path) -> None:
    """Join the folds' predictions into one file for the corpus."""
    pooled = [
        item
        for path, fold in zip(by_fold, folds, strict=True)
        for item in read_predictions(path, read_dataset(fold, layers=[])).items()
    ]
    check_ids([slot for slot, _ in pooled], read_dataset(dataset, layers=[]), "the folds")
    write_predictions(predictions, dict(pooled))
