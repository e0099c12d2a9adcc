"""ProfileREG (Cao and Cheung 2019; section 3.3 of Same et al. 2022)."""

from pathlib import Path

import torch
from torch import Tensor, nn

from regbench.language.registry import ENGLISH
from regbench.systems.neural.attention import Attention
from regbench.systems.neural.batches import PAD, Batch
from regbench.systems.neural.encoder import Encoder
from regbench.systems.neural.kernels import Dropout, Projection, softmax_at
from regbench.systems.neural.network import Choice, Network, State
from regbench.systems.neural.plain import PlainAuthorsProfile, PlainProfile
from regbench.systems.neural.settings import ProfileSettings
from regbench.systems.neural.system import NeuralSystem
from regbench.systems.neural.vectors import copy_vectors
from regbench.systems.neural.vocabulary import PRONOUN_COUNT, UNKNOWN, Vocabulary
from regbench.systems.neural.wording import ProfileWording

# The words that the original's switch takes for pronouns.
_PERSONAL = {*ENGLISH.pronouns.nominatives, *ENGLISH.pronouns.other_persons}
_PRONOUNS = _PERSONAL - ENGLISH.published.profilereg_leaves_out
_BRIDGE_DROPOUT, _PROFILE_DROPOUT = 0.6, 0.2  # as shares of `dropout`, which is 0.5 in the original


class AuthorsProfileNetwork(Network):
    """As Cao and Cheung released it.

    A word's spelling is projected to 50 dimensions, and attention has 200. Two layers turn the
    contexts' final states and cells into the decoder's. Pronouns and other words share one softmax.
    `ProfileNetwork` has no projection, attention of 100 dimensions, and a loss that is a sum.
    """

    plain_type = PlainAuthorsProfile

    is_pronoun: Tensor

    def __init__(self, vocabulary: Vocabulary, settings: ProfileSettings) -> None:
        super().__init__()
        word, hidden = settings.embedding_size, settings.hidden_size
        spelling = settings.character_hidden_size
        self.output_size, self.hidden_size = vocabulary.output_size, hidden
        self.max_length = settings.max_length
        self.embedding = nn.Embedding(len(vocabulary.words), word)
        self.characters = nn.Embedding(len(vocabulary.characters) + 1, settings.character_size)
        self.spelling = Encoder(settings.character_size, spelling)
        self.spelling_projection = nn.Linear(2 * spelling, spelling)
        self.pre, self.post, self.profile = (Encoder(word + spelling, hidden) for _ in range(3))
        self.hidden_bridge, self.cell_bridge = (nn.Linear(4 * hidden, hidden) for _ in range(2))
        self.decoder = nn.Linear(word + hidden, 4 * hidden)  # the gates of an LSTM
        self.attention = Attention(2 * hidden, hidden, 2 * hidden)
        self.output = nn.Linear(hidden + 2 * hidden, self.output_size)
        self.switch = nn.Linear(hidden + 2 * hidden + word + hidden, 3)
        self.dropout = Dropout(settings.dropout)
        self.bridge_dropout = Dropout(_BRIDGE_DROPOUT * settings.dropout)
        self.profile_dropout = Dropout(_PROFILE_DROPOUT * settings.dropout)
        pronouns = [word in _PRONOUNS for word in vocabulary.words[: self.output_size]]
        self.register_buffer("is_pronoun", torch.tensor(pronouns), persistent=False)

    def start(self, batch: Batch) -> State:
        spellings = self.spelling(self.characters.weight, batch.characters).final()
        vectors = self.embedding(self.tensor(batch.words))
        table = self.dropout(
            torch.cat([vectors, self.spelling_projection(spellings).tanh()], dim=1)
        )
        pre, post = self.pre(table, batch.pre), self.post(table, batch.post)
        hidden = self.hidden_bridge(torch.cat([pre.final(), post.final()], dim=1))
        cell = self.cell_bridge(torch.cat([pre.final_cells(), post.final_cells()], dim=1))
        hidden, cell = self.bridge_dropout(hidden.tanh()), self.bridge_dropout(cell.tanh())
        profile = self.profile(table, batch.source)
        profile.states = tuple(map(self.profile_dropout, profile.states))
        return State(hidden, cell, hidden, [self.attention(profile)], Projection.of(self.decoder))

    def step(self, state: State, previous: Tensor) -> tuple[Tensor, Tensor]:
        return _step(state, previous)

    def scores(self, features: Tensor) -> Tensor:
        return Projection.of(self.output)(features[:, : 3 * self.hidden_size].contiguous())

    def chances(self, features: Tensor, word: Tensor) -> tuple[Tensor, Tensor]:
        """One softmax over all words, scaled by the switch. The result sums to less than 1."""
        pronoun, other, copy = self.switch(features).softmax(dim=1).unbind(dim=1)
        share = torch.where(self.is_pronoun[word], pronoun, other)
        return share * softmax_at(self.scores(features), word), copy

    def choose(self, features: Tensor) -> Choice:
        """As `chances`, for every word. It works in place, so it is only for decoding."""
        pronoun, other, copy = self.switch(features).softmax(dim=1).split(1, dim=1)
        words, columns = self.scores(features).softmax(dim=1), self.is_pronoun.nonzero()[:, 0]
        pronouns = pronoun * words[:, columns]
        words.mul_(other).index_copy_(1, columns, pronouns)
        return Choice(torch.ones_like(copy[:, 0]), words, copy[:, 0])

    def input_ids(self, outputs: Tensor, source_words: Tensor) -> Tensor:
        """A word that could only be copied is fed back as the unknown word."""
        return outputs.clamp(min=0).masked_fill(outputs >= self.output_size, UNKNOWN)

    def targets(self, batch: Batch) -> Tensor:
        return super().targets(batch)[:, : self.max_length]

    def weights(self, targets: Tensor) -> Tensor:
        """The loss of an expression is the mean over its words. An unknown word costs nothing."""
        lengths = (targets != PAD).sum(dim=1, keepdim=True).to(self.output.weight)
        return torch.where(targets == UNKNOWN, 0, 1 / lengths)


class ProfileNetwork(Network):
    """With `layers: regbench`: one bridge, and a softmax each for pronouns and other words."""

    plain_type = PlainProfile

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
        return _step(state, previous)

    def choose(self, features: Tensor) -> Choice:
        pronoun, other, copy = self.switch(features).softmax(dim=1).split(1, dim=1)
        scores = Projection.of(self.output)(self.dropout(features[:, : 3 * self.hidden_size]))
        pronouns, others = scores.split([PRONOUN_COUNT, self.output_size - PRONOUN_COUNT], dim=1)
        words = torch.cat([pronoun * pronouns.softmax(dim=1), other * others.softmax(dim=1)], dim=1)
        return Choice(torch.ones_like(copy[:, 0]), words, copy[:, 0])


def _step(state: State, previous: Tensor) -> tuple[Tensor, Tensor]:
    state.advance(state.gates(torch.cat([previous, state.hidden], dim=1)))
    profile, attention = state.memories[0].read(state.hidden)
    return torch.cat([state.hidden, profile, previous, state.fixed], dim=1), attention


class ProfileReg(NeuralSystem):
    settings_type = ProfileSettings
    reads_profiles = True
    authors_wording = ProfileWording

    def build(self, vocabulary: Vocabulary) -> Network:
        kind = AuthorsProfileNetwork if self.settings.layers == "authors" else ProfileNetwork
        return kind(vocabulary, self.settings)

    def initialise(self) -> None:
        if self.settings.vectors:
            copy_vectors(Path(self.settings.vectors), self.vocabulary.words, self.network.embedding)
