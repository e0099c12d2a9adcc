from pathlib import Path

from regbench.discourse import Prediction
from regbench.errors import InputError
from regbench.storage.data_digests import data_difference
from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record
from regbench.storage.predictions import write_predictions
from regbench.storage.stored_runs import (
    SUFFIX,
    Origin,
    advice,
    read_origin,
    read_stored_predictions,
)


def check_data(file: Path, digests: Path, remedy: str) -> None:
    """Refuse a stored file that was made from other data than today's."""
    if cause := data_difference(read_origin(file, Origin).data, read_record(digests, "digests")):
        raise InputError(f"does not fit {digests.parent}, since {cause}. {remedy}", file)


def run(
    stored: list[Path], datasets: list[Path], digests: list[Path], split: str, predictions: Path
) -> None:
    """Write a stored run's predictions, or those of all its folds, as if it had been trained."""
    name = stored[0].name.removesuffix(SUFFIX)
    remedy = advice(*(marks.parent / f"store/{name}.txt" for marks in digests))
    restored: dict[str, Prediction] = {}
    for file, dataset, marks in zip(stored, datasets, digests, strict=True):
        check_data(file, marks, remedy)
        restored |= read_stored_predictions(file, split, read_dataset(dataset, layers=[]))
    write_predictions(predictions, restored)
