"""What `scripts/try-cuda` runs: each system that can use a GPU, compared with itself on the CPU."""

import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
import torch

from regbench.benchmark.generated import generated_document
from regbench.discourse import Document
from regbench.errors import InputError
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import workflow_home
from regbench.systems.base import Runtime, System, load_model, save_model, system_class
from regbench.systems.blind import predict_blind
from regbench.systems.neural.device import prepare
from regbench.systems.neural.kernels import Dropout
from regbench.systems.neural.system import NeuralSystem
from regbench.systems.registry import SYSTEMS

_NAMES = ("att-copy", "att-meta", "att-meta-plus", "profilereg", "hybrid")
_MOST_DIFFERENCE = 1e-3  # rounding in 32 bits stays far below this
_LEAST_AGREEMENT = 0.98  # rounding can turn a near tie between two words
_CPU = Runtime(gpu=False)


class Outcome(NamedTuple):
    difference: float  # between the numbers that the two devices compute from the same weights
    agreement: float  # the share of slots that one model fills alike on both
    repeats: bool  # whether a second training gives the same weights and predictions
    device_seconds: float  # of one training
    cpu_seconds: float

    def faults(self) -> list[str]:
        checks = {
            "its numbers differ from the CPU's": self.difference <= _MOST_DIFFERENCE,
            "its predictions differ from the CPU's": self.agreement >= _LEAST_AGREEMENT,
            "a second training gave another model": self.repeats,
        }
        return [fault for fault, passed in checks.items() if not passed]


def _gradients(system: NeuralSystem, documents: Sequence[Document]) -> np.ndarray:
    """Return the gradient of the untrained network on one batch, without dropout."""
    examples = system.set_up(documents)
    for module in system.network.modules():
        module.training = not isinstance(module, Dropout)
    loss = system.computation.loss(examples.batch(np.arange(min(len(examples.items), 64))))
    gradients = torch.autograd.grad(loss, list(system.network.parameters()))
    return torch.cat([gradient.flatten() for gradient in gradients]).cpu().numpy()


def _states(system: Any, documents: Sequence[Document]) -> np.ndarray:
    """Return what the language model of `hybrid` computes for a few texts."""
    from regbench.systems.hybrid.language_model import LanguageModel

    model = LanguageModel(system.settings.model, system.runtime)
    inputs = [(model.mask, *model.split(d.filled(d.gold_texts()))[:100]) for d in documents[:8]]
    return np.concatenate([output.states for output in model.read(inputs, "reading")])


def compare(
    make: Callable[[Runtime], System],
    device: Runtime,
    train: Sequence[Document],
    dev: Sequence[Document],
) -> Outcome:
    """Train the system twice on `device` and once on the CPU."""

    def numbers(system: System) -> np.ndarray:
        if isinstance(system, NeuralSystem):
            return _gradients(system, train)
        return _states(system, train)

    def trained(runtime: Runtime) -> tuple[System, float]:
        system, began = make(runtime), time.monotonic()
        system.fit(train, dev)
        return system, time.monotonic() - began

    def weights(folder: Path) -> list[bytes]:
        return [file.read_bytes() for file in sorted(folder.glob("*.safetensors"))]

    expected, found = numbers(make(_CPU)), numbers(make(device))
    (first, _), (second, seconds) = trained(device), trained(device)  # the first warms the card up
    predictions = predict_blind(first, dev)
    with tempfile.TemporaryDirectory() as scratch:
        one, other = Path(scratch, "first"), Path(scratch, "second")
        save_model(first, "first", one)
        save_model(second, "second", other)
        same_weights = weights(one) == weights(other)
        on_cpu = predict_blind(load_model(type(first), one, _CPU), dev)
    return Outcome(
        difference=float(np.linalg.norm(found - expected) / np.linalg.norm(expected)),
        agreement=float(np.mean([on_cpu[slot].text == p.text for slot, p in predictions.items()])),
        repeats=same_weights and predictions == predict_blind(second, dev),
        device_seconds=seconds,
        cpu_seconds=trained(_CPU)[1],
    )


@click.command()
@click.option("--system", "names", type=click.Choice(_NAMES), multiple=True, help="Only these.")
@click.option("--model", help="A folder with hybrid's language model. By default it is fetched.")
@click.option("--texts", type=click.IntRange(10), default=100, help="How many to train on.")
@click.option("--cpu", is_flag=True, help="Put the CPU in the GPU's place, to try this script.")
def main(names: tuple[str, ...], model: str | None, texts: int, cpu: bool) -> None:
    """Check on generated texts that a GPU computes what the CPU does, and does so repeatably."""
    if not (cpu or torch.cuda.is_available()):
        raise click.ClickException(f"PyTorch finds no GPU. Its version is {torch.__version__}.")
    device = Runtime(gpu=not cpu)
    project = Project(load_config(workflow_home(), [], {}))
    documents = [generated_document(number, 5) for number in range(texts + texts // 5)]
    failed = False
    try:
        prepare(device)
        title = "the CPU" if cpu else torch.cuda.get_device_name()
        click.echo(f"Comparing {title} with one thread of the CPU, in torch {torch.__version__}.")
        for name in names or _NAMES:
            brief: dict[str, Any] = {"iterations": 30} if name == "hybrid" else {"epochs": 2}
            if model and name == "hybrid":
                brief["model"] = model
            make = partial(
                system_class(SYSTEMS[name].target), project.settings("gum", name) | brief, 1
            )
            outcome = compare(make, device, documents[:texts], documents[texts:])
            click.echo(
                f"{name}: {'; '.join(outcome.faults()) or 'passed'}. "
                f"Relative difference {outcome.difference:.1e}, "
                f"{outcome.agreement:.1%} of the predictions alike, "
                f"trained in {outcome.device_seconds:.1f} s against {outcome.cpu_seconds:.1f} s."
            )
            failed = failed or bool(outcome.faults())
    except InputError as error:
        raise click.ClickException(str(error)) from None
    if failed:
        raise click.ClickException("some checks failed")
    if cpu:
        click.echo("No GPU was used, so this shows nothing about CUDA.")


if __name__ == "__main__":
    main(prog_name="scripts/try-cuda")
