from pathlib import Path

from regbench.evaluation.transfer import write_transfer
from regbench.jobs.baselines.restore import check_data
from regbench.storage.datasets import read_dataset
from regbench.storage.stored_runs import advice, read_origin, read_stored_predictions
from regbench.storage.stored_transfer import StoredTransfer


def run(
    stored: Path,
    systems: list[str],
    dataset: Path,
    digests: Path,
    protocol: str,
    is_foreign: bool,
    scores: Path,
) -> None:
    """Score what one corpus's stored models chose on another, as if they had been trained."""
    check_data(stored, digests, advice(scores.parents[1] / f"store_transfer/{scores.name}.txt"))
    shared = read_origin(stored, StoredTransfer).shared
    documents = [d for d in read_dataset(dataset, layers=[]) if d.id not in shared]
    written = {system: read_stored_predictions(stored, system, documents) for system in systems}
    write_transfer(scores, documents, shared, written, protocol, is_foreign, is_stored=True)
