from pathlib import Path

from regbench.corpora.splits.repeats import find_repeats
from regbench.errors import InputError
from regbench.evaluation.across_languages import asking_for_forms
from regbench.evaluation.transfer import write_transfer
from regbench.jobs.systems.runtime import importable
from regbench.storage.datasets import read_dataset
from regbench.systems.base import load_model, system_class
from regbench.systems.blind import predict_blind


def run(
    models: list[Path],
    targets: dict[str, str],
    train: Path,
    dataset: Path,
    layers: list[Path],
    protocol: str,
    is_foreign: bool,
    scores: Path,
) -> None:
    """Score one corpus's models on another's test set, less the texts that they trained on.

    A model of another language is asked only for forms.
    """
    documents = read_dataset(dataset, layers)
    repeats = find_repeats({"train": read_dataset(train, layers=[]), "test": documents})
    shared = sorted({repeat.later_document for repeat in repeats})
    documents = [document for document in documents if document.id not in shared]
    if not documents:
        raise InputError(f"has no text that is not in {train} too", dataset)
    asked = asking_for_forms(documents) if is_foreign else documents
    written = {
        model.name: predict_blind(
            load_model(system_class(importable(targets[model.name])), model), asked
        )
        for model in models
    }
    write_transfer(scores, documents, shared, written, protocol, is_foreign)
