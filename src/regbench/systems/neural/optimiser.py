"""Adam and Adadelta, through PyTorch's functions for one step.

PyTorch's optimiser classes import its compiler, which would add two seconds to every training job.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.adadelta import adadelta
from torch.optim.adam import adam

from regbench.systems.neural.settings import Schedule


class Optimiser:
    def __init__(self, network: nn.Module, settings: Schedule) -> None:
        self.weights, self.settings = list(network.parameters()), settings
        # For each tensor of weights: two running means, and the number of steps taken.
        self.state = [
            (torch.zeros_like(w), torch.zeros_like(w), w.new_zeros((), dtype=torch.float32))
            for w in self.weights
        ]

    def tensors(self) -> dict[str, Tensor]:
        """Return the state by name. Writing to these tensors changes the optimiser."""
        return {
            f"{index}.{place}": tensor
            for index, state in enumerate(self.state)
            for place, tensor in enumerate(state)
        }

    def update(self, loss: Tensor, rate: float) -> float:
        """Take one step down the clipped gradient of `loss`, and return the loss."""
        for weights in self.weights:
            weights.grad = None
        loss.backward()
        nn.utils.clip_grad_norm_(self.weights, self.settings.clip, foreach=True)
        used = [
            (weights, weights.grad, *state)
            for weights, state in zip(self.weights, self.state, strict=True)
            if weights.grad is not None
        ]
        values, gradients, first, second, steps = map(list, zip(*used, strict=True))
        shared: dict[str, Any] = {"lr": rate, "weight_decay": 0, "maximize": False}
        with torch.no_grad():
            if self.settings.optimiser == "adadelta":
                adadelta(values, gradients, first, second, steps, rho=0.95, eps=1e-6, **shared)
            else:
                shared |= {"beta1": 0.9, "beta2": 0.999, "eps": 1e-8, "amsgrad": False}
                adam(values, gradients, first, second, [], steps, fused=True, **shared)
        return loss.item()
