from pathlib import Path
from typing import Any

from regbench.jobs.runtime import Gpu, importable, runtime
from regbench.storage.datasets import read_dataset
from regbench.systems.base import save_model, system_class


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
    with runtime(threads, gpu, checkpoint, code_digest, pretrained) as place:
        trained = system_class(importable(target))(settings, seed, place)
        trained.fit(*(read_dataset(path, layers) if path else [] for path in (train, dev)))
        save_model(trained, system, model)
