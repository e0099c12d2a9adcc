from pathlib import Path

from regbench.corpora.splits.repeats import find_repeats
from regbench.errors import InputError
from regbench.evaluation.across_languages import asking_for_forms, count_forms
from regbench.evaluation.protocols import count
from regbench.jobs.systems.runtime import importable
from regbench.storage.datasets import read_dataset
from regbench.storage.files import atomic, write_record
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
    with atomic(scores) as aside:
        write_record(aside / "shared.json", "shared", {"documents": shared})
        for model in models:
            system = load_model(system_class(importable(targets[model.name])), model)
            if is_foreign:
                counts = count_forms(documents, predict_blind(system, asking_for_forms(documents)))
            else:
                counts = count(protocol, documents, predict_blind(system, documents))
            counts.save(aside / "scores" / f"{model.name}.json")
