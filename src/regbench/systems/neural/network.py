"""What the networks share: a decoder that generates or copies, its loss, and greedy search."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from regbench.systems.neural.attention import Memory, Rows, keep
from regbench.systems.neural.batches import PAD, Batch
from regbench.systems.neural.kernels import Projection, argmax, tanh
from regbench.systems.neural.plain import Plain
from regbench.systems.neural.vocabulary import END, UNKNOWN

_LEAST = 1e-30  # stands for a probability of 0, whose logarithm has no gradient
_BLOCK = 256  # rows whose scores for every word fit the processor's cache


@dataclass
class State:
    hidden: Tensor  # [batch, hidden]
    cell: Tensor
    fixed: Tensor  # [batch, n] what the decoder is told at every step
    memories: list[Memory]
    gates: Projection

    def keep(self, rows: Rows) -> "State":
        hidden, cell, fixed = (keep(part, rows) for part in (self.hidden, self.cell, self.fixed))
        return State(hidden, cell, fixed, [m.keep(rows) for m in self.memories], self.gates)

    def advance(self, gates: Tensor) -> None:
        """One step of the decoder LSTM."""
        i, f, g, o = gates.chunk(4, dim=1)
        self.cell = f.sigmoid() * self.cell + i.sigmoid() * tanh(g)
        self.hidden = o.sigmoid() * tanh(self.cell)


class Choice(NamedTuple):
    """Probabilities. That of generating a word is `generating` times its entry in `words`."""

    generating: Tensor  # [n]
    words: Tensor  # [n, outputs]
    copying: Tensor  # [n]


class Network(nn.Module, ABC):
    plain_type: type[Plain]
    output_size: int
    embedding: nn.Embedding
    opens_with_end = False  # whether the decoder writes the end marker before an expression too

    def plain(self) -> Plain:
        """Return the plainly written version of this network, which shares its weights."""
        return self.plain_type(self)

    @abstractmethod
    def start(self, batch: Batch) -> State:
        """Encode the inputs."""

    @abstractmethod
    def step(self, state: State, previous: Tensor) -> tuple[Tensor, Tensor]:
        """Advance `state` over the previous word's embedding.

        Returns features for `choose`, and the attention over the words that can be copied.
        """

    @abstractmethod
    def choose(self, features: Tensor) -> Choice: ...

    def chances(self, features: Tensor, word: Tensor) -> tuple[Tensor, Tensor]:
        """From `choose`: the probability of generating each `word`, and that of copying at all."""
        generating, words, copying = self.choose(features)
        return generating * words.gather(1, word[:, None])[:, 0], copying

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(self.embedding.weight.device)

    def input_ids(self, outputs: Tensor, source_words: Tensor) -> Tensor:
        """The vocabulary ids under which outputs, [batch, n], are fed back to the decoder."""
        copied = source_words.gather(1, (outputs - self.output_size).clamp(min=0))
        return torch.where(outputs < self.output_size, outputs.clamp(min=0), copied)

    def targets(self, batch: Batch) -> Tensor:
        """[batch, steps]: what the decoder is trained to write."""
        targets = self.tensor(batch.targets)
        return nn.functional.pad(targets, (1, 0), value=END) if self.opens_with_end else targets

    def weights(self, targets: Tensor) -> Tensor | None:
        """[batch, steps]: how much each word counts in the loss, unless all count once."""
        return None

    def places(self, source: Tensor, word: Tensor) -> Tensor:
        """[n, length]: where copying is credited with each `word` in training."""
        return source == word[:, None]

    def loss(self, batch: Batch) -> Tensor:
        """The mean negative log-likelihood of an expression."""
        targets = self.targets(batch)
        inputs = self.input_ids(targets, self.tensor(batch.words[batch.source]))
        inputs = torch.cat([torch.full_like(inputs[:, :1], END), inputs[:, :-1]], dim=1)
        # Everything below is step by step and without padding. Rows are sorted by length, so
        # those that still run at a step are the first ones.
        running = (targets != PAD).T
        counts = running.sum(dim=1).tolist()
        state, steps = self.start(batch), []
        for previous in self.embedding(inputs.T[running]).split(counts):
            if len(previous) < len(state.hidden):
                state = state.keep(len(previous))
            steps.append(self.step(state, previous))
        features, attention = (torch.cat(part) for part in zip(*steps, strict=True))
        wanted = targets.T[running]
        sources = self.tensor(batch.source_outputs)[running.nonzero()[:, 1]]
        likelihood = self.likelihood(features, attention, sources, wanted)
        if (weights := self.weights(targets)) is not None:
            likelihood = likelihood * weights.T[running]
        return -likelihood.sum() / len(targets)

    def likelihood(
        self, features: Tensor, attention: Tensor, source: Tensor, word: Tensor
    ) -> Tensor:
        """The log-probability of each `word`, whether it is generated or copied."""
        generated, copying = self.chances(features, word.clamp(0, self.output_size - 1))
        attended = (attention * self.places(source, word)).sum(dim=1)
        chance = generated * (word < self.output_size) + copying * attended
        return chance.clamp(min=_LEAST).log()

    def best(self, features: Tensor, attention: Tensor, source: Tensor, first: bool) -> Tensor:
        """The likeliest next word. It is never the unknown word, and no expression is empty."""
        generating, scores, copying = self.choose(features)
        barred = [UNKNOWN, END] if first else [UNKNOWN]
        scores[:, barred] = -1
        # Only the likeliest word to generate, or a word that can be copied, can win.
        words = torch.cat([argmax(scores)[:, None], source], dim=1)
        generated = generating[:, None] * scores.gather(1, words.clamp(0, self.output_size - 1))
        attended = torch.bmm(
            (words[:, :, None] == source[:, None]).to(attention), attention[:, :, None]
        )
        chances = generated * (words < self.output_size) + copying[:, None] * attended[:, :, 0]
        chances[torch.isin(words, words.new_tensor([PAD, *barred]))] = -1
        return words.gather(1, argmax(chances)[:, None])[:, 0]

    @torch.inference_mode()
    def search(self, batch: Batch, max_length: int) -> list[list[int]]:
        """Greedy decoding. A row leaves the batch when its expression ends."""
        state = self.start(batch)
        source, words = self.tensor(batch.source_outputs), self.tensor(batch.words[batch.source])
        rows = self.tensor(np.arange(len(source)))
        outputs = rows.new_full((len(rows), max_length), END)
        previous = torch.full_like(rows, END)
        if self.opens_with_end:
            self.step(state, self.embedding(previous))
        for step in range(max_length):
            found = (*self.step(state, self.embedding(previous)), source)
            blocks = zip(*(part.split(_BLOCK) for part in found), strict=True)
            chosen = torch.cat([self.best(f, a, s, step == 0) for f, a, s in blocks])
            outputs[rows, step] = chosen
            previous = self.input_ids(chosen[:, None], words)[:, 0]
            running = (chosen != END).nonzero()[:, 0]
            if not len(running):
                break
            if len(running) < len(rows):
                state = state.keep(running)
                rows, source, words, previous = (
                    keep(t, running) for t in (rows, source, words, previous)
                )
        return [[word for word in row if word != END] for row in outputs.tolist()]
