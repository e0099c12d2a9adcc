"""What the training and prediction jobs share."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Literal

from regbench.machine import claim_gpu, gpus
from regbench.systems.base import Runtime

Gpu = bool | Literal["auto"]


@contextmanager
def runtime(
    threads: int, gpu: Gpu, checkpoint: Path | None = None, code_digest: str = ""
) -> Iterator[Runtime]:
    """Enter this before torch is imported: it decides which GPU torch can see."""
    with (claim_gpu() if gpu else None) or nullcontext():
        required = bool(gpus()) if gpu == "auto" else gpu
        yield Runtime(threads, required, checkpoint, code_digest)
