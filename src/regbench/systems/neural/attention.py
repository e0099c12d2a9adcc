"""Additive attention (Bahdanau et al. 2014): score = v . tanh(W state + U query).

tanh(x) is 2 sigmoid(2x) - 1, and a softmax ignores the constant. So with W, U and v doubled, one
sigmoid does the work.
"""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn

from regbench.systems.neural.encoder import Encoding
from regbench.systems.neural.kernels import Projection
from regbench.systems.neural.ragged_attention import Layout, Sources

Rows = int | Tensor
"""Which rows of a batch go on: the first so many or, outside training, those with these indices."""


def keep(values: Tensor, rows: Rows) -> Tensor:
    return values[:rows] if isinstance(rows, int) else values.index_select(0, rows)


@dataclass
class Memory:
    """What a batch attends to, row after row without padding."""

    sources: Sources
    layout: Layout
    query: Projection

    def read(self, query: Tensor) -> tuple[Tensor, Tensor]:
        """The context vector, [batch, 2 * hidden], and the weights, [batch, length]."""
        return self.sources.attend(self.query(query), self.layout)

    def keep(self, rows: Rows) -> "Memory":
        layout = self.layout
        mask = keep(layout.mask, rows)
        words: Rows = int(mask.sum())
        if not isinstance(rows, int):
            words = keep(layout.mask.flatten().cumsum(0).view_as(layout.mask) - 1, rows)[mask]
        nodes = tuple(keep(direction, words) for direction in layout.nodes)
        return replace(self, layout=Layout(mask, nodes, keep(layout.keys, words)))


class Attention(nn.Module):
    def __init__(self, state_size: int, query_size: int, size: int, bias: bool = True) -> None:
        super().__init__()
        self.key = nn.Linear(state_size, size, bias=False)
        self.query = nn.Linear(query_size, size, bias=bias)
        self.score = nn.Linear(size, 1, bias=False)

    def forward(self, encoding: Encoding) -> Memory:
        """Project the keys, once for each state rather than for each word and step."""
        device = self.key.weight.device

        def tensor(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array).to(device)

        nodes = tuple(tensor(direction[encoding.mask]) for direction in encoding.nodes)
        halves = zip(self.key.weight.chunk(2, dim=1), encoding.states, nodes, strict=True)
        rightward, leftward = (
            Projection(2 * w)(states).index_select(0, n) for w, states, n in halves
        )
        keys = rightward.add_(leftward)
        bias: Tensor | None = self.query.bias
        return Memory(
            Sources(keys, 2 * self.score.weight[0], encoding.states),
            Layout(tensor(encoding.mask), nodes, keys.detach()),
            Projection(2 * self.query.weight, None if bias is None else 2 * bias),
        )
