"""One step of attention over rows without padding, with its gradient written out.

Autograd would make a new gradient of all keys and states at every step, and then add them up.
Here the steps leave notes, and those are summed once.
"""

from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

_BLOCK = 768


class Layout:
    """The words of the rows that are still being decoded."""

    def __init__(self, mask: Tensor, nodes: tuple[Tensor, ...], keys: Tensor) -> None:
        self.mask = mask  # [batch, length]
        self.nodes = nodes  # [words] for each direction: which state belongs to the word
        self.keys = keys  # [words, attention]
        self.places = mask.flatten().nonzero()[:, 0]  # [words] in the flattened mask
        self.rows = self.places // mask.shape[1]
        self.starts = _starts(mask.sum(dim=1))

    def padded(self, values: Tensor, padding: float) -> Tensor:
        # `put_` would do, but PyTorch's deterministic mode refuses it.
        flat = values.new_full((self.mask.numel(),), padding)
        return flat.index_copy_(0, self.places, values).view(self.mask.shape)


@dataclass
class _Notes:
    """What the steps of the backward pass leave."""

    keys: Tensor | None = None  # the gradient, but for a factor of `score`
    score: list[Tensor] = field(default_factory=list)
    reads: list[tuple[Layout, Tensor, Tensor]] = field(default_factory=list)


class Sources:
    """The tensors that every step reads."""

    def __init__(self, keys: Tensor, score: Tensor, states: tuple[Tensor, ...]) -> None:
        self.score = score.detach()  # [attention]
        self.states = tuple(direction.detach() for direction in states)  # [nodes, hidden]
        self.words, self.notes = len(keys), _Notes()
        self._link = _SumNotes.apply(self.notes, keys, score, *states)

    def attend(self, queries: Tensor, layout: Layout) -> tuple[Tensor, Tensor]:
        found: tuple[Tensor, Tensor] = _Attend.apply(queries, self._link, self, layout)
        return found


def _starts(lengths: Tensor) -> Tensor:
    return lengths.cumsum(0) - lengths


def _weighted_sums(table: Tensor, rows: Tensor, weights: Tensor | None, starts: Tensor) -> Tensor:
    return embedding_bag(rows, table, starts, mode="sum", per_sample_weights=weights)


class _Attend(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, queries: Tensor, _: Tensor, sources: Sources, layout: Layout) -> Any:
        scores = []
        # With no gradient to come, the words go in blocks that stay in the processor's cache.
        size = _BLOCK if queries.is_cpu and not queries.requires_grad else len(layout.keys)
        for rows, keys in zip(layout.rows.split(size), layout.keys.split(size), strict=True):
            active = queries.index_select(0, rows).add_(keys).sigmoid_()
            scores.append(active @ sources.score)
        weights = layout.padded(torch.cat(scores), -torch.inf).softmax(dim=1)
        flat = weights.take(layout.places)
        halves = [
            _weighted_sums(states, nodes, flat, layout.starts)
            for states, nodes in zip(sources.states, layout.nodes, strict=True)
        ]
        ctx.save_for_backward(active, weights, flat)
        ctx.kept = sources, layout
        return torch.cat(halves, dim=1), weights

    @staticmethod
    def backward(ctx: Any, d_context: Tensor, d_weights: Tensor) -> Any:
        active, weights, flat = ctx.saved_tensors
        sources, layout = ctx.kept
        # For each word, its state times the gradient of its row's context.
        dots = torch.ops.aten._embedding_bag_per_sample_weights_backward
        right, left = (
            dots(d_half, states, nodes, layout.starts, layout.rows, 0)
            for d_half, states, nodes in zip(
                d_context.chunk(2, dim=1), sources.states, layout.nodes, strict=True
            )
        )
        d_weights = layout.padded(right.add_(left), 0).add_(d_weights).mul_(weights)
        d_scores = (d_weights - weights * d_weights.sum(dim=1, keepdim=True)).take(layout.places)
        slopes = torch.ops.aten.sigmoid_backward(d_scores[:, None].expand_as(active), active)

        notes = sources.notes
        if notes.keys is None:
            notes.keys = slopes.new_zeros(sources.words, slopes.shape[1])
        notes.keys[: len(slopes)].add_(slopes)
        notes.score.append(d_scores @ active)
        notes.reads.append((layout, flat, d_context))
        words = torch.arange(len(slopes), device=slopes.device)
        d_queries = _weighted_sums(slopes, words, None, layout.starts).mul_(sources.score)
        return d_queries, None, None, None


class _SumNotes(torch.autograd.Function):
    """Autograd reaches this after every step."""

    @staticmethod
    def forward(ctx: Any, notes: _Notes, keys: Tensor, score: Tensor, *states: Tensor) -> Tensor:
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(score)
        ctx.kept = notes, [len(direction) for direction in states]
        return keys.new_empty(0)

    @staticmethod
    def backward(ctx: Any, _: None) -> Any:
        notes, sizes = ctx.kept
        layouts, flats, d_contexts = zip(*notes.reads, strict=True)
        offsets = _starts(torch.tensor([len(part) for part in d_contexts])).tolist()
        rows = torch.cat([layout.rows + n for layout, n in zip(layouts, offsets, strict=True)])
        weights, d_states = torch.cat(flats), []
        for direction, d_half in enumerate(torch.cat(d_contexts).chunk(2, dim=1)):
            nodes = torch.cat([layout.nodes[direction] for layout in layouts])
            order = nodes.argsort(stable=True)
            starts = _starts(nodes.bincount(minlength=sizes[direction]))
            d_states.append(_weighted_sums(d_half, rows[order], weights[order], starts))
        d_keys = notes.keys.mul_(*ctx.saved_tensors)
        return None, d_keys, torch.stack(notes.score).sum(dim=0), *d_states
