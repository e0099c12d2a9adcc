"""The bidirectional LSTM encoder."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from regbench.systems.neural.batches import PAD, Ids
from regbench.systems.neural.kernels import Projection
from regbench.systems.neural.prefix_lstm import PrefixTree, read_tree


@dataclass
class Encoding:
    """The states of a batch. Each pair is (left to right, right to left)."""

    states: tuple[Tensor, Tensor]  # [nodes, hidden]
    cells: tuple[Tensor, Tensor]
    nodes: tuple[Ids, Ids]  # [batch, length] which state belongs to each word
    mask: np.ndarray  # [batch, length] false for padding

    def final(self) -> Tensor:
        """[batch, 2 * hidden]: each direction's state after its last word."""
        return self._last(self.states)

    def final_cells(self) -> Tensor:
        return self._last(self.cells)

    def _last(self, values: tuple[Tensor, Tensor]) -> Tensor:
        last = self.mask.sum(axis=1) - 1
        ends = self.nodes[0][np.arange(len(last)), last], self.nodes[1][:, 0].copy()
        pairs = zip(values, ends, strict=True)
        return torch.cat([s.index_select(0, torch.from_numpy(e).to(s.device)) for s, e in pairs], 1)


def mirrored(values: Ids, mask: np.ndarray) -> Ids:
    """Each row back to front, with its padding still at the end."""
    places = mask.sum(axis=1, keepdims=True) - 1 - np.arange(mask.shape[1])
    return np.where(mask, np.take_along_axis(values, places.clip(0), axis=1), PAD)


class Encoder(nn.Module):
    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, bidirectional=True)  # only for its weights

    def forward(self, table: Tensor, sequences: Ids) -> Encoding:
        """`sequences` is [batch, length], and names rows of `table`, which is [words, input]."""
        mask = sequences != PAD
        rightward, rightward_nodes = self._read(table, sequences, direction=0)
        leftward, leftward_nodes = self._read(table, mirrored(sequences, mask), direction=1)
        nodes = rightward_nodes, mirrored(leftward_nodes, mask)
        return Encoding((rightward[0], leftward[0]), (rightward[1], leftward[1]), nodes, mask)

    def _read(
        self, table: Tensor, sequences: Ids, direction: int
    ) -> tuple[tuple[Tensor, Tensor], Ids]:
        input_weight, recurrent, input_bias, recurrent_bias = self.lstm.all_weights[direction]
        tree = PrefixTree.of(sequences)
        words, tokens = np.unique(tree.tokens, return_inverse=True)
        vectors = table.index_select(0, torch.from_numpy(words).to(table.device))
        inputs = Projection(input_weight, input_bias + recurrent_bias)(vectors)
        return read_tree(inputs, recurrent, tokens, tree), tree.nodes
