"""The networks written plainly: padded batches, `nn.LSTM`, and one decoder step at a time.

They run on the weights of the real networks, and are what a GPU computes. The tests hold the
networks to the same loss, gradients and output, and the benchmark measures them against these.
"""

from abc import ABC, abstractmethod
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from regbench.systems.neural.attention import Attention
from regbench.systems.neural.batches import PAD, Batch
from regbench.systems.neural.encoder import Encoder
from regbench.systems.neural.vocabulary import END, PRONOUN_COUNT, UNKNOWN


class PlainEncoder:
    """One `nn.LSTM` for each direction: on a CPU, packed sequences would be much slower."""

    def __init__(self, encoder: Encoder) -> None:
        self.both = both = encoder.lstm
        self.directions = [
            nn.LSTM(both.input_size, both.hidden_size, batch_first=True) for _ in "fb"
        ]
        for lstm, suffix in zip(self.directions, ("", "_reverse"), strict=True):
            for name in ("weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0"):
                setattr(lstm, name, getattr(both, name + suffix))

    def __call__(self, table: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """The states, [batch, length, 2 * hidden], and the final ones, [batch, 2 * hidden]."""
        last = (words != PAD).sum(dim=1) - 1
        rows = torch.arange(len(words), device=words.device)
        mirror = (last[:, None] - torch.arange(words.shape[1], device=words.device)).clamp(min=0)
        words = words.clamp(min=0)
        rightward, _ = self.directions[0](nn.functional.embedding(words, table))
        leftward, _ = self.directions[1](nn.functional.embedding(words.gather(1, mirror), table))
        unmirrored = leftward.gather(1, mirror[:, :, None].expand_as(leftward))
        final = torch.cat([rightward[rows, last], leftward[rows, last]], dim=1)
        return torch.cat([rightward, unmirrored], dim=2), final

    def final_states(self, table: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """The final hidden states and cells, each [batch, 2 * hidden].

        `nn.LSTM` gives a cell only for the last column, so this has to pack its sequences.
        """
        lengths = (words != PAD).sum(dim=1)
        vectors = nn.functional.embedding(words.clamp(min=0), table)
        packed = pack_padded_sequence(
            vectors, lengths.cpu(), batch_first=True, enforce_sorted=False
        )
        _, (hidden, cell) = self.both(packed)
        return torch.cat(list(hidden), dim=1), torch.cat(list(cell), dim=1)


class PlainMemory:
    def __init__(self, attention: Attention, states: Tensor, words: Tensor) -> None:
        self.attention, self.states, self.padding = attention, states, words == PAD
        self.keys = attention.key(states)

    def read(self, query: Tensor) -> tuple[Tensor, Tensor]:
        scores = self.attention.score(torch.tanh(self.keys + self.attention.query(query)[:, None]))
        weights = scores[:, :, 0].masked_fill(self.padding, -torch.inf).softmax(dim=1)
        return torch.bmm(weights[:, None], self.states)[:, 0], weights


class Plain(ABC):
    hidden: Tensor
    cell: Tensor

    def __init__(self, network: Any) -> None:
        self.network = network

    @abstractmethod
    def start(self, batch: Batch) -> None: ...

    @abstractmethod
    def step(self, previous: Tensor) -> tuple[Tensor, Tensor]:
        """The probability of generating each word, and of copying from each position."""

    def advance(self, inputs: Tensor) -> None:
        i, f, g, o = self.network.decoder(torch.cat([inputs, self.hidden], dim=1)).chunk(4, dim=1)
        self.cell = f.sigmoid() * self.cell + i.sigmoid() * g.tanh()
        self.hidden = o.sigmoid() * self.cell.tanh()

    def read(self, batch: Batch, previous: Tensor) -> tuple[Tensor, Tensor]:
        """`step` over the outputs `previous`."""
        network = self.network
        words = network.input_ids(previous[:, None], network.tensor(batch.words[batch.source]))
        return self.step(network.embedding(words[:, 0]))

    def probabilities(self, batch: Batch, previous: Tensor) -> Tensor:
        generated, copied = self.read(batch, previous)
        outputs = self.network.tensor(batch.source_outputs).clamp(min=0)
        return torch.cat([generated, torch.zeros_like(copied)], dim=1).scatter_add(
            1, outputs, copied
        )

    def chance(self, batch: Batch, previous: Tensor, wanted: Tensor) -> Tensor:
        """The probability that training credits to the word `wanted`."""
        return self.probabilities(batch, previous).gather(1, wanted.clamp(min=0)[:, None])[:, 0]

    def word_losses(self, batch: Batch, targets: Tensor) -> Tensor:
        """[batch, steps]"""
        self.start(batch)
        previous, losses = torch.full_like(targets[:, 0], END), []
        for wanted in targets.T:
            chance = self.chance(batch, previous, wanted)
            losses.append(-chance.clamp(min=1e-30).log().masked_fill(wanted == PAD, 0))
            previous = wanted
        return torch.stack(losses, dim=1)

    def loss(self, batch: Batch) -> Tensor:
        return self.word_losses(batch, self.network.tensor(batch.targets)).sum(dim=1).mean()

    @torch.inference_mode()
    def search(self, batch: Batch, max_length: int) -> list[list[int]]:
        self.start(batch)
        previous = torch.full_like(self.network.tensor(batch.rows), END)
        ended, steps = torch.zeros_like(previous, dtype=torch.bool), []
        if self.network.opens_with_end:
            self.read(batch, previous)
        for step in range(max_length):
            probabilities = self.probabilities(batch, previous)
            probabilities[:, [UNKNOWN] if step else [UNKNOWN, END]] = -1
            previous = probabilities.argmax(dim=1).masked_fill(ended, END)
            steps.append(previous)
            ended = previous == END
            if ended.all():
                break
        return [[word for word in row if word != END] for row in torch.stack(steps, 1).tolist()]


class PlainAtt(Plain):
    def __init__(self, network: Any) -> None:
        super().__init__(network)
        self.encoders = [PlainEncoder(encoder) for encoder in network.encoders]

    def start(self, batch: Batch) -> None:
        network = self.network
        table = network.dropout(network.embedding(network.tensor(batch.words)))
        inputs = map(network.tensor, (batch.pre, batch.post, batch.source))
        self.memories = [
            PlainMemory(attention, encoder(table, words)[0], words)
            for encoder, attention, words in zip(
                self.encoders, network.attentions, inputs, strict=True
            )
        ]
        self.meta = network.meta_information(batch)
        self.hidden = self.cell = table.new_zeros(len(batch.rows), network.hidden_size)

    def step(self, previous: Tensor) -> tuple[Tensor, Tensor]:
        network, query = self.network, torch.cat([self.hidden, self.cell], dim=1)
        (pre, _), (post, _), (label, attention) = (memory.read(query) for memory in self.memories)
        self.advance(network.dropout(torch.cat([pre, post, label, previous, self.meta], dim=1)))
        gate = network.gate(torch.cat([self.hidden, label, previous], dim=1)).sigmoid()
        words = network.output(network.dropout(self.hidden)).softmax(dim=1)
        return gate * words, (1 - gate) * attention


class PlainAuthorsAtt(PlainAtt):
    def start(self, batch: Batch) -> None:
        super().start(batch)
        network, count = self.network, len(batch.rows)
        contexts = self.hidden.new_zeros(count, 6 * network.hidden_size)
        end = network.embedding.weight[END].expand(count, -1)
        self.advance(network.dropout(torch.cat([contexts, end, self.meta], dim=1)))

    def step(self, previous: Tensor) -> tuple[Tensor, Tensor]:
        network, query = self.network, torch.cat([self.hidden, self.cell], dim=1)
        (pre, _), (post, _), (label, attention) = (memory.read(query) for memory in self.memories)
        gate = network.gate(torch.cat([query, label, previous], dim=1)).sigmoid()
        self.advance(network.dropout(torch.cat([pre, post, label, previous, self.meta], dim=1)))
        return gate * network.output(self.hidden).softmax(dim=1), (1 - gate) * attention

    def chance(self, batch: Batch, previous: Tensor, wanted: Tensor) -> Tensor:
        """A word is credited as copied only at its first place in the label."""
        generated, copied = self.read(batch, previous)
        size, column = self.network.output_size, wanted[:, None]
        in_label, first = (self.network.tensor(batch.source_outputs) == column).max(1, keepdim=True)
        by_generating = generated.gather(1, column.clamp(0, size - 1)).masked_fill(
            column >= size, 0
        )
        return (by_generating + copied.gather(1, first).masked_fill(~in_label, 0))[:, 0]

    def loss(self, batch: Batch) -> Tensor:
        targets = self.network.tensor(batch.targets)
        opened = torch.cat([torch.full_like(targets[:, :1], END), targets], dim=1)
        return self.word_losses(batch, opened).sum(dim=1).mean()


class PlainProfile(Plain):
    def __init__(self, network: Any) -> None:
        super().__init__(network)
        encoders = network.spelling, network.pre, network.post, network.profile
        self.spelling, self.pre, self.post, self.profile = map(PlainEncoder, encoders)

    def start(self, batch: Batch) -> None:
        network = self.network
        _, spellings = self.spelling(network.characters.weight, network.tensor(batch.characters))
        words = network.embedding(network.tensor(batch.words))
        table = network.dropout(torch.cat([words, spellings], dim=1))
        pre, post, profile = map(network.tensor, (batch.pre, batch.post, batch.source))
        self.context = torch.cat([self.pre(table, pre)[1], self.post(table, post)[1]], dim=1)
        self.hidden, self.cell = network.bridge(self.context).tanh().chunk(2, dim=1)
        self.memory = PlainMemory(network.attention, self.profile(table, profile)[0], profile)

    def step(self, previous: Tensor) -> tuple[Tensor, Tensor]:
        network = self.network
        self.advance(previous)
        profile, attention = self.memory.read(self.hidden)
        switch = network.switch(torch.cat([self.hidden, profile, previous, self.context], dim=1))
        pronoun, other, copy = switch.softmax(dim=1).chunk(3, dim=1)
        scores = network.output(network.dropout(torch.cat([self.hidden, profile], dim=1)))
        pronouns, others = scores[:, :PRONOUN_COUNT], scores[:, PRONOUN_COUNT:]
        words = torch.cat([pronoun * pronouns.softmax(dim=1), other * others.softmax(dim=1)], dim=1)
        return words, copy * attention


class PlainAuthorsProfile(PlainProfile):
    def start(self, batch: Batch) -> None:
        network = self.network
        _, spellings = self.spelling(network.characters.weight, network.tensor(batch.characters))
        words = network.embedding(network.tensor(batch.words))
        table = network.dropout(
            torch.cat([words, network.spelling_projection(spellings).tanh()], dim=1)
        )
        pre, post, profile = map(network.tensor, (batch.pre, batch.post, batch.source))
        hidden, cell = zip(
            self.pre.final_states(table, pre), self.post.final_states(table, post), strict=True
        )
        self.hidden = network.bridge_dropout(network.hidden_bridge(torch.cat(hidden, dim=1)).tanh())
        self.cell = network.bridge_dropout(network.cell_bridge(torch.cat(cell, dim=1)).tanh())
        self.context = self.hidden
        states = network.profile_dropout(self.profile(table, profile)[0])
        self.memory = PlainMemory(network.attention, states, profile)

    def step(self, previous: Tensor) -> tuple[Tensor, Tensor]:
        network = self.network
        self.advance(previous)
        profile, attention = self.memory.read(self.hidden)
        switch = network.switch(torch.cat([self.hidden, profile, previous, self.context], dim=1))
        pronoun, other, copy = switch.softmax(dim=1).chunk(3, dim=1)
        words = network.output(torch.cat([self.hidden, profile], dim=1)).softmax(dim=1)
        return torch.where(network.is_pronoun, pronoun, other) * words, copy * attention

    def loss(self, batch: Batch) -> Tensor:
        targets = self.network.tensor(batch.targets)[:, : self.network.max_length]
        losses = self.word_losses(batch, targets).masked_fill(targets == UNKNOWN, 0)
        return torch.mean(losses.sum(dim=1) / (targets != PAD).sum(dim=1))
