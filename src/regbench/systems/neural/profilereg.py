"""ProfileREG (Cao and Cheung 2019; section 3.3 of Same et al. 2022)."""

from pathlib import Path

import torch
from torch import Tensor, nn

from regbench.systems.neural.attention import Attention
from regbench.systems.neural.batches import Batch
from regbench.systems.neural.encoder import Encoder
from regbench.systems.neural.kernels import Dropout, Projection
from regbench.systems.neural.network import Choice, Network, State
from regbench.systems.neural.settings import ProfileSettings
from regbench.systems.neural.system import NeuralSystem
from regbench.systems.neural.vectors import copy_vectors
from regbench.systems.neural.vocabulary import PRONOUN_COUNT, Vocabulary


class ProfileNetwork(Network):
    def __init__(self, vocabulary: Vocabulary, settings: ProfileSettings) -> None:
        super().__init__()
        word, hidden = settings.embedding_size, settings.hidden_size
        self.output_size, self.hidden_size = vocabulary.output_size, hidden
        self.embedding = nn.Embedding(len(vocabulary.words), word)
        self.characters = nn.Embedding(len(vocabulary.characters) + 1, settings.character_size)
        self.spelling = Encoder(settings.character_size, settings.character_hidden_size)
        spelled = word + 2 * settings.character_hidden_size
        self.pre, self.post, self.profile = (Encoder(spelled, hidden) for _ in range(3))
        self.bridge = nn.Linear(4 * hidden, 2 * hidden)
        self.decoder = nn.Linear(word + hidden, 4 * hidden)  # the gates of an LSTM
        self.attention = Attention(2 * hidden, hidden, hidden)
        self.output = nn.Linear(hidden + 2 * hidden, self.output_size)
        self.switch = nn.Linear(hidden + 2 * hidden + word + 4 * hidden, 3)
        self.dropout = Dropout(settings.dropout)

    def start(self, batch: Batch) -> State:
        spellings = self.spelling(self.characters.weight, batch.characters).final()
        table = self.dropout(
            torch.cat([self.embedding(self.tensor(batch.words)), spellings], dim=1)
        )
        sides = self.pre(table, batch.pre).final(), self.post(table, batch.post).final()
        context = torch.cat(sides, dim=1)
        hidden, cell = self.bridge(context).tanh().chunk(2, dim=1)
        profile = self.attention(self.profile(table, batch.source))
        return State(hidden, cell, context, [profile], Projection.of(self.decoder))

    def step(self, state: State, previous: Tensor) -> tuple[Tensor, Tensor]:
        state.advance(state.gates(torch.cat([previous, state.hidden], dim=1)))
        profile, attention = state.memories[0].read(state.hidden)
        return torch.cat([state.hidden, profile, previous, state.fixed], dim=1), attention

    def choose(self, features: Tensor) -> Choice:
        pronoun, other, copy = self.switch(features).softmax(dim=1).split(1, dim=1)
        scores = Projection.of(self.output)(self.dropout(features[:, : 3 * self.hidden_size]))
        pronouns, others = scores.split([PRONOUN_COUNT, self.output_size - PRONOUN_COUNT], dim=1)
        words = torch.cat([pronoun * pronouns.softmax(dim=1), other * others.softmax(dim=1)], dim=1)
        return Choice(torch.ones_like(copy[:, 0]), words, copy[:, 0])


class ProfileReg(NeuralSystem):
    settings_type = ProfileSettings
    reads_profiles = True

    def build(self, vocabulary: Vocabulary) -> Network:
        return ProfileNetwork(vocabulary, self.settings)

    def initialise(self) -> None:
        if self.settings.vectors:
            copy_vectors(Path(self.settings.vectors), self.vocabulary.words, self.network.embedding)
