"""The training loop. Order, dropout and learning rate depend only on the seed and the step."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Sized
from typing import Any, Protocol

import numpy as np
import torch

from regbench.errors import InputError
from regbench.language.record import Language
from regbench.systems.neural.batches import Ids
from regbench.systems.neural.checkpoint import Checkpoint, Progress
from regbench.systems.neural.optimiser import Optimiser
from regbench.systems.neural.settings import Schedule
from regbench.systems.progress import Meter

_WARM_UP = 0.1  # the share of a one-cycle schedule in which the rate rises


class Examples(Protocol):
    @property
    def items(self) -> Sized: ...

    def epoch(self, size: int, random: np.random.Generator) -> list[Ids]: ...

    def batch(self, rows: Ids) -> Any: ...


def dev_scores(expressions: Iterable[tuple[str, str]], language: Language) -> dict[str, float]:
    """Compute accuracy and pronoun F1 from normalised pairs of the gold expression and ours."""
    pairs = list(expressions)
    gold, ours = np.array(
        [[language.pronouns.is_scored(text) for text in pair] for pair in pairs]
    ).T
    # Not taken from the metrics, so that a change to those retrains nothing.
    classes = [(gold, ours), (~gold, ~ours)]
    f1 = 100 * sum((a & b).sum() / max(a.sum() + b.sum(), 1) for a, b in classes)
    accuracy = 100 * sum(wanted == chosen for wanted, chosen in pairs) / len(pairs)
    return {"dev_accuracy": accuracy, "dev_f1": float(f1)}


def learning_rate(settings: Schedule, step: int, steps_per_epoch: int) -> float:
    if settings.schedule == "exponential":
        return settings.learning_rate * settings.decay ** (step // steps_per_epoch)
    done = (step + 0.5) / (steps_per_epoch * settings.epochs)
    return settings.learning_rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))


def train_network(
    network: Any,
    loss: Callable[[Any], torch.Tensor],
    examples: Examples,
    evaluate: Callable[[], dict[str, float]],
    settings: Schedule,
    seed: int,
    checkpoint: Checkpoint,
    name: str,
) -> Progress:
    """Train on each batch's `loss`, and leave `network` as it was in its best epoch on dev."""
    optimiser = Optimiser(network, settings)
    best, progress = checkpoint.restore(network, optimiser)
    per_epoch = math.ceil(len(examples.items) / settings.batch_size)
    total = min(per_epoch * settings.epochs, settings.max_steps or sys.maxsize)
    saved = time.monotonic()
    meter = Meter(name, total, progress.step)
    while not progress.finished:
        epoch, start = divmod(progress.step, per_epoch)
        batches = examples.epoch(settings.batch_size, np.random.default_rng([seed, epoch]))
        batches = batches[: total - epoch * per_epoch]
        network.train()
        for rows in batches[start:]:
            if time.monotonic() - saved > settings.checkpoint_seconds and progress.step:
                checkpoint.save(network, optimiser, best, progress)
                saved = time.monotonic()
            torch.default_generator.manual_seed(seed * 1_000_003 + progress.step)
            if torch.cuda.is_initialized():
                torch.cuda.manual_seed(seed * 1_000_003 + progress.step)
            rate = learning_rate(settings, progress.step, per_epoch)
            progress.loss_sum += optimiser.update(loss(examples.batch(rows)), rate)
            if not math.isfinite(progress.loss_sum):
                raise InputError(f"{name} diverged at step {progress.step}; lower learning_rate")
            progress.step += 1
            meter.advance()

        scores = {"epoch": epoch + 1, "loss": progress.loss_sum / len(batches), **evaluate()}
        meter.say(", ".join(f"{key} {value:.4g}" for key, value in scores.items()))
        if all(scores["dev_accuracy"] >= past["dev_accuracy"] for past in progress.history):
            best = {key: value.clone() for key, value in network.state_dict().items()}
            progress.best_epoch = epoch + 1
        progress.history.append(scores)
        progress.loss_sum = 0
        out_of_patience = epoch + 1 - progress.best_epoch >= settings.patience
        progress.finished = progress.step >= total or out_of_patience
    checkpoint.save(network, optimiser, best, progress)
    network.load_state_dict(best)
    return progress
