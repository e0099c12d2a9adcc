"""An LSTM that reads each distinct prefix once.

A state depends only on the words read so far. The contexts of one text start alike, and labels,
profiles and spellings repeat, so a batch is laid out as a tree of prefixes, without padding.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from regbench.systems.neural.batches import PAD, Ids
from regbench.systems.neural.kernels import add_product, product, summed_outer


@dataclass
class PrefixTree:
    """Node 0 is the empty prefix; the others are numbered level by level."""

    nodes: Ids  # [sequences, length] the node that each position ends
    tokens: Ids  # [nodes - 1]
    parents: Ids  # [nodes - 1]
    level_sizes: list[int]

    @classmethod
    def of(cls, sequences: Ids) -> "PrefixTree":
        order = np.lexsort(sequences.T[::-1])
        levels = sequences[order].T  # [length, sequences], with equal prefixes side by side
        differs = np.ones(levels.shape, dtype=bool)
        differs[:, 1:] = levels[:, 1:] != levels[:, :-1]
        new = np.logical_or.accumulate(differs, axis=0) & (levels != PAD)
        numbers = new.cumsum().reshape(new.shape)
        parents = np.vstack([np.zeros_like(numbers[:1]), numbers[:-1]])
        nodes = np.empty_like(sequences)
        nodes[order] = numbers.T
        return cls(nodes, levels[new], parents[new], new.sum(axis=1).tolist())


def read_tree(
    inputs: Tensor, recurrent: Tensor, tokens: Ids, tree: PrefixTree
) -> tuple[Tensor, Tensor]:
    """The hidden state and the cell of every node, each [nodes, hidden].

    `inputs` is [words, 4 * hidden]: each word's share of the gates, in PyTorch's order (input,
    forget, candidate, output). `tokens` gives each node's row of it.
    """
    token_ids, parents = (torch.from_numpy(i).to(inputs.device) for i in (tokens, tree.parents))
    states: tuple[Tensor, Tensor] = _TreeLSTM.apply(
        inputs, recurrent, token_ids, parents, tree.level_sizes
    )
    return states


class _TreeLSTM(torch.autograd.Function):
    """The gradient is written out: autograd would spend more on bookkeeping than arithmetic."""

    @staticmethod
    def forward(
        ctx: Any, inputs: Tensor, weight: Tensor, tokens: Tensor, parents: Tensor, sizes: list[int]
    ) -> tuple[Tensor, Tensor]:
        size = weight.shape[1]
        # tanh(x) = 2 sigmoid(2x) - 1, so with the candidate doubled one sigmoid serves all gates.
        scale = weight.new_tensor([1, 1, 2, 1]).repeat_interleave(size)
        inputs, doubled = inputs * scale, (weight.T * scale).contiguous().T
        hidden, cell = (weight.new_empty(len(tokens) + 1, size) for _ in range(2))
        hidden[0], cell[0] = 0, 0
        gates, squashed = (weight.new_empty(len(tokens), n * size) for n in (4, 1))
        one = weight.new_tensor(-1.0)
        columns = (gates, *gates.chunk(4, dim=1), tokens, parents, hidden[1:], cell[1:], squashed)
        for depth, parts in enumerate(_by_level(columns, sizes)):
            level, i, f, g, o, token, parent, h, c, tanh_c = parts
            torch.index_select(inputs, 0, token, out=level)
            if depth:  # before the first word, the state is zero
                add_product(level, hidden.index_select(0, parent), doubled)
            level.sigmoid_()
            torch.add(one, g, alpha=2, out=g)
            torch.mul(f, cell.index_select(0, parent), out=c).addcmul_(i, g)
            torch.add(one, torch.add(c, c, out=tanh_c).sigmoid_(), alpha=2, out=tanh_c)
            torch.mul(o, tanh_c, out=h)
        ctx.save_for_backward(weight, tokens, parents, hidden, cell)
        ctx.set_materialize_grads(False)
        ctx.kept = gates, squashed, sizes, len(inputs)
        return hidden, cell

    @staticmethod
    def backward(ctx: Any, gradient: Tensor, cell_gradient: Tensor | None) -> Any:
        weight, tokens, parents, hidden, cell = ctx.saved_tensors
        gates, squashed, sizes, words = ctx.kept
        del ctx.kept
        i, f, g, o = gates.chunk(4, dim=1)
        sigmoid_slope, tanh_slope = torch.ops.aten.sigmoid_backward, torch.ops.aten.tanh_backward
        # How the cell (for i, f and g) or the hidden state (for o) moves with each gate's input.
        d_gates = torch.empty_like(gates)
        d_i, d_f, d_g, d_o = d_gates.chunk(4, dim=1)
        sigmoid_slope.grad_input(g, i, grad_input=d_i)
        sigmoid_slope.grad_input(cell.index_select(0, parents), f, grad_input=d_f)
        tanh_slope.grad_input(i, g, grad_input=d_g)
        sigmoid_slope.grad_input(squashed, o, grad_input=d_o)
        through_cell = tanh_slope(o, squashed)

        d_hidden = gradient.clone()
        d_cell = torch.zeros_like(cell) if cell_gradient is None else cell_gradient.clone()
        transposed = weight.T
        d_ifg = d_gates.unflatten(1, (4, -1))[:, :3]
        columns = (d_gates, d_ifg, d_o, f, through_cell, parents, d_hidden[1:], d_cell[1:])
        for depth, parts in reversed(list(enumerate(_by_level(columns, sizes)))):
            level, ifg, out, forget, slope, parent, d_h, d_c = parts
            ifg.mul_(d_c.addcmul_(d_h, slope).unsqueeze(1))
            out.mul_(d_h)
            if depth:
                d_hidden.index_add_(0, parent, product(level, transposed))
                d_cell.index_add_(0, parent, d_c * forget)
        d_inputs = d_gates.new_zeros(words, d_gates.shape[1]).index_add_(0, tokens, d_gates)
        first = sizes[0]
        d_weight = summed_outer(hidden.index_select(0, parents[first:]), d_gates[first:]).T
        return d_inputs, d_weight, None, None, None


def _by_level(columns: tuple[Tensor, ...], sizes: list[int]) -> list[tuple[Tensor, ...]]:
    return list(zip(*(column.split_with_sizes(sizes) for column in columns), strict=True))
