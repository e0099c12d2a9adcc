from dataclasses import replace
from pathlib import Path
from typing import Any

from regbench.discourse import Document
from regbench.jobs.systems.runtime import Gpu, importable, runtime
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.receipts.plugin_modules import users_modules
from regbench.storage.datasets import read_dataset
from regbench.storage.files import digest
from regbench.systems.base import save_model, system_class
from regbench.systems.writers import one_text_for_each_writer


def _texts(dataset: Path | None, layers: list[Path]) -> list[Document]:
    documents = read_dataset(dataset, layers) if dataset else []
    return [text for document in documents for text in one_text_for_each_writer(document)]


def run(
    system: str,
    target: str,
    settings: dict[str, Any],
    seed: int,
    train: Path | None,
    dev: Path | None,
    layers: list[Path],
    threads: int,
    pretrained: Path | None,
    gpu: Gpu,
    checkpoint: Path,
    code_digest: str,
    model: Path,
) -> None:
    """Train one system with one seed, and save its model."""
    with runtime(threads, gpu, checkpoint, code_digest, pretrained) as place:
        kind = system_class(importable(target))
        if modules := users_modules(Digests()):  # which a plugin's checkpoint must not outlive
            place = replace(place, code_digest=digest([code_digest, modules]))
        trained = kind(settings, seed, place)
        trained.fit(_texts(train, layers), _texts(dev, layers))
        save_model(trained, system, model)
