from pathlib import Path

from regbench.coreference.finished_texts import finish
from regbench.coreference.resolver import new_resolver
from regbench.jobs.systems.runtime import Gpu, importable, runtime
from regbench.storage.datasets import read_dataset
from regbench.storage.files import atomic


def run(
    target: str,
    train: Path,
    spacy_model: Path | None,
    spacy_folder: str,
    threads: int,
    gpu: Gpu,
    model: Path,
) -> None:
    """Train a resolver on the original texts of a training set."""
    originals = [finish(document) for document in read_dataset(train, layers=[])]
    with runtime(threads, gpu), atomic(model) as aside:
        resolver = new_resolver(importable(target), spacy_model and spacy_model / spacy_folder)
        resolver.fit([text.text for text in originals], [text.chains for text in originals])
        aside.mkdir()
        resolver.save(aside)
