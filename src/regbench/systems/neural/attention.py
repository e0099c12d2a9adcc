"""Additive attention (Bahdanau et al. 2014): score = v . tanh(W state + U query)."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from regbench.systems.neural.encoder import Encoding
from regbench.systems.neural.kernels import Projection, tanh

Rows = int | Tensor
"""Which rows of a batch go on: the first so many, or those that a mask marks."""


def keep(values: Tensor, rows: Rows) -> Tensor:
    return values[:rows] if isinstance(rows, int) else values[rows]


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
        scores = tanh(queries.add_(self.keys)) @ self.score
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
        words = (
            int(mask.sum()) if isinstance(rows, int) else rows.repeat_interleave(self.mask.sum(1))
        )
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
        rightward, leftward = (Projection(w)(states).index_select(0, n) for w, states, n in halves)
        return Memory(
            states=encoding.states,
            nodes=nodes,
            keys=rightward.add_(leftward),
            mask=tensor(encoding.mask),
            query=Projection.of(self.query),
            score=self.score.weight[0],
        )
