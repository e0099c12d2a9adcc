"""What the training and prediction jobs share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Literal

from regbench.pipeline.machine import claim_gpu, gpus
from regbench.systems.base import Runtime

Gpu = bool | Literal["auto"]


def importable(target: str) -> str:
    """Turn FILE.py:Class into module:Class, and put the file's folder on the path."""
    file, _, name = target.rpartition(":")
    if not file.endswith(".py"):
        return target
    sys.path.insert(0, str(Path(file).resolve().parent))
    return f"{Path(file).stem}:{name}"


@contextmanager
def runtime(
    threads: int,
    gpu: Gpu,
    checkpoint: Path | None = None,
    code_digest: str = "",
    pretrained: Path | None = None,
) -> Iterator[Runtime]:
    """Enter this before torch is imported: it decides which GPU torch can see."""
    with (claim_gpu() if gpu else None) or nullcontext():
        is_auto = gpu == "auto"
        has_gpu = bool(gpus()) if is_auto else bool(gpu)
        yield Runtime(threads, has_gpu, checkpoint, code_digest, is_auto, pretrained)
