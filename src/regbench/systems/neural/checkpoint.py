"""The whole state of a training run in one safetensors file, so that a killed job can go on."""

import hashlib
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from regbench.storage.files import atomic, digest
from regbench.systems.base import System
from regbench.systems.neural.convergence import has_converged
from regbench.systems.neural.optimiser import Optimiser
from regbench.systems.progress import ProcessorTime

VERSION = "2"
log = logging.getLogger(__name__)


class Progress(msgspec.Struct):
    step: int = 0
    loss_sum: float = 0  # over the current epoch
    seconds: float = 0  # of the processor, when the checkpoint was written
    best_epoch: int = 0
    finished: bool = False
    history: list[dict[str, int | float]] = []  # one entry an epoch

    def details(self, network: nn.Module) -> dict[str, Any]:
        return {
            "history": self.history,
            "best_epoch": self.best_epoch,
            "converged": has_converged(self.history),
            "steps": self.step,
            "device": next(network.parameters()).device.type,
        }


def write_tensors(path: Path, tensors: dict[str, Tensor], metadata: dict[str, str] | None) -> None:
    stored: dict[str, Tensor] = {}
    seen: set[int] = set()
    for name, value in tensors.items():  # safetensors refuses tied weights, unless they are copies
        stored[name] = value.to("cpu", copy=value.data_ptr() in seen).contiguous()
        seen.add(value.data_ptr())
    with atomic(path) as aside:
        aside.write_bytes(save(stored, metadata))


class Checkpoint:
    def __init__(self, path: Path | None, digests: dict[str, str]) -> None:
        """`digests` says what the run depends on. A file with other digests is not used."""
        self.path, self.identity = path, {"version": VERSION, **digests}

    @classmethod
    def of(cls, system: System, network: nn.Module, items: Iterable[object]) -> "Checkpoint":
        """For training `network` from the weights that it has now, on `items`."""
        data = hashlib.sha256()
        for weights in network.parameters():
            data.update(weights.detach().cpu().contiguous().numpy().data)
        for item in items:
            data.update(msgspec.json.encode(item))
        digests = {
            "data": data.hexdigest(),
            "settings": digest([type(system).__name__, msgspec.to_builtins(system.settings)]),
            "seed": str(system.seed),
            "code": system.runtime.code_digest,
        }
        return cls(system.runtime.checkpoint, digests)

    def save(
        self,
        network: nn.Module,
        optimiser: Optimiser,
        best: dict[str, Tensor],
        progress: Progress,
    ) -> None:
        if self.path is None:
            return
        progress.seconds = ProcessorTime.seconds()
        tensors = {f"best/{name}": value for name, value in best.items()}
        if not progress.finished:
            tensors |= {f"network/{name}": value for name, value in network.state_dict().items()}
            tensors |= {f"optimiser/{name}": value for name, value in optimiser.tensors().items()}
        metadata = {**self.identity, "progress": msgspec.json.encode(progress).decode()}
        write_tensors(self.path, tensors, metadata)

    def restore(
        self, network: nn.Module, optimiser: Optimiser
    ) -> tuple[dict[str, Tensor], Progress]:
        """Load what there is to go on from. Returns the best weights so far, and the progress."""
        if self.path is None or not self.path.exists():
            return {}, Progress()
        parts: dict[str, dict[str, Tensor]] = {}
        try:
            with safe_open(self.path, "pt") as file:
                metadata = file.metadata() or {}
                for key in file.keys():  # noqa: SIM118
                    part, name = key.split("/", 1)
                    parts.setdefault(part, {})[name] = file.get_tensor(key).clone()
            differences = [
                key for key, value in self.identity.items() if metadata.get(key) != value
            ]
        except SafetensorError:
            differences = ["format"]
        if differences:
            log.info("Set the checkpoint aside: it differs in %s.", ", ".join(differences))
            self.path.replace(self.path.with_suffix(".outdated"))
            return {}, Progress()
        progress = msgspec.json.decode(metadata["progress"], type=Progress)
        log.info("Going on from the checkpoint at step %d.", progress.step)
        ProcessorTime.inherited = progress.seconds
        if not progress.finished:
            network.load_state_dict(parts["network"])
            for name, value in optimiser.tensors().items():
                value.copy_(parts["optimiser"][name])
        return parts.get("best", {}), progress
