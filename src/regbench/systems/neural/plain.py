"""The networks written plainly: padded batches, `nn.LSTM`, and one decoder step at a time.

They run on the weights of the real networks. The tests hold those to the same loss, gradients and
output, and the benchmark measures them against these.
"""

from abc import ABC, abstractmethod
from typing import Any

import torch
from torch import Tensor, nn

from regbench.systems.neural.att import AttNetwork
from regbench.systems.neural.attention import Attention
from regbench.systems.neural.batches import PAD, Batch
from regbench.systems.neural.encoder import Encoder
from regbench.systems.neural.network import Network
from regbench.systems.neural.profilereg import ProfileNetwork
from regbench.systems.neural.vocabulary import END, PRONOUN_COUNT, UNKNOWN


class PlainEncoder:
    """One `nn.LSTM` for each direction: on a CPU, packed sequences would be much slower."""

    def __init__(self, encoder: Encoder) -> None:
        both = encoder.lstm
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

    def probabilities(self, batch: Batch, previous: Tensor) -> Tensor:
        network = self.network
        words = network.input_ids(previous[:, None], network.tensor(batch.words[batch.source]))
        generated, copied = self.step(network.embedding(words[:, 0]))
        outputs = network.tensor(batch.source_outputs).clamp(min=0)
        return torch.cat([generated, torch.zeros_like(copied)], dim=1).scatter_add(
            1, outputs, copied
        )

    def loss(self, batch: Batch) -> Tensor:
        self.start(batch)
        targets = self.network.tensor(batch.targets)
        previous, losses = torch.full_like(targets[:, 0], END), []
        for wanted in targets.T:
            chance = self.probabilities(batch, previous).gather(1, wanted.clamp(min=0)[:, None])
            losses.append(-(chance[:, 0].clamp(min=1e-30).log() * (wanted != PAD)).sum())
            previous = wanted
        return torch.stack(losses).sum() / len(targets)

    @torch.inference_mode()
    def search(self, batch: Batch, max_length: int) -> list[list[int]]:
        self.start(batch)
        previous = torch.full_like(self.network.tensor(batch.rows), END)
        ended, steps = torch.zeros_like(previous, dtype=torch.bool), []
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


def plain_version(network: Network) -> Plain:
    kinds: dict[type, type[Plain]] = {AttNetwork: PlainAtt, ProfileNetwork: PlainProfile}
    return kinds[type(network)](network)
