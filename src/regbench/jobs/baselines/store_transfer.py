from pathlib import Path

from regbench.evaluation.transfer import read_choices, shared_texts
from regbench.jobs.baselines.store import origin_of
from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record, write_text
from regbench.storage.predictions import read_predictions
from regbench.storage.stored_runs import answers_digest, packed, write_stored
from regbench.storage.stored_transfer import StoredTransfer


def run(
    transfer: Path,
    transferring: Path,
    dataset: Path,
    digests: Path,
    own_dataset: Path,
    own_predictions: list[Path],
    file: Path,
    mark: Path,
) -> list[Path]:
    """Write what one corpus's models chose on another into the folder of stored runs."""
    chosen, shared = read_choices(transfer), shared_texts(transfer)
    documents = [d for d in read_dataset(dataset, layers=[]) if d.id not in shared]
    own = read_dataset(own_dataset, layers=[])
    record = StoredTransfer(
        data=read_record(digests, "digests"),
        shared=shared,
        models={p.stem: answers_digest(read_predictions(p, own)) for p in own_predictions},
        answers={system: answers_digest(choices) for system, choices in chosen.items()},
        **origin_of(transferring),
    )
    write_stored(file, record, [packed(system, documents, chosen[system]) for system in chosen])
    write_text(mark, f"{file}\n")
    return [file]
