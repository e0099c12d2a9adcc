from pathlib import Path
from typing import TYPE_CHECKING, cast

from regbench.evaluation.trials import trial_documents
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import write_predictions
from regbench.systems.base import load_model, system_class
from regbench.systems.blind import predict_blind

if TYPE_CHECKING:
    from regbench.systems.llm.system import Llm


def run(
    target: str,
    run: str,
    model: Path,
    dataset: Path,
    whole: Path | None,
    layers: list[Path],
    limit: int | None,
    seed: int | None,
    started: str,
    predictions: Path,
    usage: Path,
) -> None:
    """Have a prompted model fill a split, requesting only what its cache lacks."""
    documents = read_dataset(dataset, layers)
    if limit and whole:
        documents = trial_documents(read_dataset(whole, layers=[]), limit, seed or 0, documents)
    system = cast("Llm", load_model(system_class(target), model))
    system.row, system.run_id = run, f"{run} {started}"
    write_predictions(predictions, predict_blind(system, documents))
    system.usage.save(usage)
