from pathlib import Path

from regbench.jobs.systems.runtime import Gpu, importable, runtime
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import write_predictions
from regbench.systems.base import load_model, system_class
from regbench.systems.blind import predict_blind


def run(
    target: str,
    model: Path,
    dataset: Path,
    layers: list[Path],
    threads: int,
    gpu: Gpu,
    predictions: Path,
) -> None:
    """Have a trained system fill a split, whose answers it is not shown."""
    with runtime(threads, gpu) as place:
        system = load_model(system_class(importable(target)), model, place)
        write_predictions(predictions, predict_blind(system, read_dataset(dataset, layers)))
