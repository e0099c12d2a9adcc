"""Additive attention (Bahdanau et al. 2014): score = v . tanh(W state + U query).

tanh(x) is 2 sigmoid(2x) - 1, and a softmax ignores the constant. So with W, U and v doubled, one
sigmoid does the work.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from regbench.systems.neural.encoder import Encoding
from regbench.systems.neural.kernels import Projection

Rows = int | Tensor
"""Which rows of a batch go on: the first so many, or those with these indices."""


def keep(values: Tensor, rows: Rows) -> Tensor:
    return values[:rows] if isinstance(rows, int) else values.index_select(0, rows)


@dataclass
class Memory:
    """What a batch attends to, row after row without padding."""

    states: tuple[Tensor, ...]  # [nodes, hidden] for each direction
    nodes: tuple[Tensor, ...]  # [words] for each direction
    keys: Tensor  # [words, attention]
    mask: Tensor  # [batch, length]
    query: Projection
    score: Tensor  # [attention]

    def read(self, query: Tensor) -> tuple[Tensor, Tensor]:
        """The context vector, [batch, 2 * hidden], and the weights, [batch, length]."""
        lengths = self.mask.sum(dim=1)
        queries = self.query(query).index_select(0, torch.repeat_interleave(lengths))
        scores = queries.add_(self.keys).sigmoid_() @ self.score
        padded = scores.new_full(self.mask.shape, -torch.inf).masked_scatter(self.mask, scores)
        weights = padded.softmax(dim=1)
        flat, starts = weights.masked_select(self.mask), lengths.cumsum(0) - lengths
        halves = [
            embedding_bag(nodes, states, starts, mode="sum", per_sample_weights=flat)
            for nodes, states in zip(self.nodes, self.states, strict=True)
        ]
        return torch.cat(halves, dim=1), weights

    def keep(self, rows: Rows) -> "Memory":
        mask = keep(self.mask, rows)
        words: Rows = int(mask.sum())
        if not isinstance(rows, int):
            words = keep(self.mask.flatten().cumsum(0).view_as(self.mask) - 1, rows)[mask]
        nodes = tuple(keep(direction, words) for direction in self.nodes)
        return Memory(self.states, nodes, keep(self.keys, words), mask, self.query, self.score)


class Attention(nn.Module):
    def __init__(self, state_size: int, query_size: int, size: int) -> None:
        super().__init__()
        self.key = nn.Linear(state_size, size, bias=False)
        self.query = nn.Linear(query_size, size)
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
        return Memory(
            states=encoding.states,
            nodes=nodes,
            keys=rightward.add_(leftward),
            mask=tensor(encoding.mask),
            query=Projection(2 * self.query.weight, 2 * self.query.bias),
            score=2 * self.score.weight[0],
        )
