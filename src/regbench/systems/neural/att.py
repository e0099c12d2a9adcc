"""ATT+Copy and ATT+Meta (Cunha et al. 2020; section 3.3 of Same et al. 2022).

The vectors of types and genders are kept apart from those of words, unlike the authors', because
long documents have other types and add the entity's number.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from regbench.systems.neural.attention import Attention
from regbench.systems.neural.batches import Batch
from regbench.systems.neural.encoder import Encoder
from regbench.systems.neural.kernels import Dropout, Projection, softmax_at
from regbench.systems.neural.network import Choice, Network, State
from regbench.systems.neural.plain import PlainAtt, PlainAuthorsAtt
from regbench.systems.neural.settings import NeuralSettings
from regbench.systems.neural.system import NeuralSystem
from regbench.systems.neural.vocabulary import END, Vocabulary
from regbench.systems.neural.wording import AttWording


class AttNetwork(Network):
    """With `layers: regbench`. The gate reads the state that the word is chosen from."""

    plain_type = PlainAtt
    has_query_bias = True
    gate_states = 1  # how many vectors of the decoder's size the gate reads

    def __init__(self, vocabulary: Vocabulary, settings: NeuralSettings, meta: bool) -> None:
        super().__init__()
        word, hidden = settings.embedding_size, settings.hidden_size
        self.output_size, self.hidden_size = vocabulary.output_size, hidden
        self.embedding = nn.Embedding(len(vocabulary.words), word)
        attributes = vocabulary.attributes.values() if meta else []
        self.attributes = nn.ModuleList(nn.Embedding(len(v) + 1, word) for v in attributes)
        # One each for the pre-context, the post-context and the label.
        self.encoders = nn.ModuleList(Encoder(word, hidden) for _ in range(3))
        self.attentions = nn.ModuleList(
            Attention(2 * hidden, 2 * hidden, hidden, self.has_query_bias) for _ in range(3)
        )
        inputs = 3 * 2 * hidden + word + len(self.attributes) * word
        self.decoder = nn.Linear(inputs + hidden, 4 * hidden)  # the gates of an LSTM
        self.output = nn.Linear(hidden, self.output_size)
        self.gate = nn.Linear(self.gate_states * hidden + 2 * hidden + word, 1)
        self.dropout = Dropout(settings.dropout)

    def start(self, batch: Batch) -> State:
        table = self.dropout(self.embedding(self.tensor(batch.words)))
        inputs = zip(
            self.encoders, self.attentions, (batch.pre, batch.post, batch.source), strict=True
        )
        memories = [attention(encoder(table, words)) for encoder, attention, words in inputs]
        zeros = table.new_zeros(len(batch.rows), self.hidden_size)
        meta = self.meta_information(batch)
        if self.training:
            return State(zeros, zeros, meta, memories, Projection.of(self.decoder))
        # With no dropout, the attributes add the same to the gates at every step.
        changing, fixed, recurrent = self.decoder.weight.tensor_split(
            [-meta.shape[1] - self.hidden_size, -self.hidden_size], dim=1
        )
        gates = Projection(torch.cat([changing, recurrent], dim=1))
        return State(zeros, zeros, linear(meta, fixed, self.decoder.bias), memories, gates)

    def meta_information(self, batch: Batch) -> Tensor:
        """[batch, attributes * embedding]: type, gender, number and roles. Empty in ATT+Copy."""
        values = self.tensor(batch.attributes)
        nothing = self.embedding.weight.new_zeros(len(values), 0)
        return torch.cat(
            [nothing, *(e(values[:, i]) for i, e in enumerate(self.attributes))], dim=1
        )

    def step(self, state: State, previous: Tensor) -> tuple[Tensor, Tensor]:
        _, label, attention = self.attend_and_advance(state, previous)
        return torch.cat([state.hidden, label, previous], dim=1), attention

    def attend_and_advance(self, state: State, previous: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the state before the step, the label's context vector, and its attention."""
        query = torch.cat([state.hidden, state.cell], dim=1)
        (pre, _), (post, _), (label, attention) = (memory.read(query) for memory in state.memories)
        if self.training:
            inputs = self.dropout(torch.cat([pre, post, label, previous, state.fixed], dim=1))
            state.advance(state.gates(torch.cat([inputs, state.hidden], dim=1)))
        else:
            inputs = torch.cat([pre, post, label, previous, state.hidden], dim=1)
            state.advance(state.gates(inputs).add_(state.fixed))
        return query, label, attention

    def choose(self, features: Tensor) -> Choice:
        hidden = self.dropout(features[:, : self.hidden_size])
        gate = self.gate(features)[:, 0]
        words = Projection.of(self.output)(hidden).softmax(dim=1)
        return Choice(gate.sigmoid(), words, (-gate).sigmoid())


class AuthorsAttNetwork(AttNetwork):
    """As Cunha et al. released it. The gate reads the state from before the step.

    It also takes a first step with empty contexts, writes an end marker before the expression as
    well as after it, credits only the first place of a word that the label has twice, and starts
    its weights as DyNet does. `AttNetwork` does none of these.
    """

    plain_type = PlainAuthorsAtt
    has_query_bias = False
    gate_states = 2
    opens_with_end = True

    def __init__(self, vocabulary: Vocabulary, settings: NeuralSettings, meta: bool) -> None:
        super().__init__(vocabulary, settings, meta)
        self.start_as_dynet_does()

    @torch.no_grad()
    def start_as_dynet_does(self) -> None:
        """Glorot's uniform weights, and forget gates that start open."""
        for weights in self.parameters():
            if weights.dim() == 2:
                nn.init.xavier_uniform_(weights)
            else:
                weights.zero_()
        bound = (3 / self.embedding.embedding_dim) ** 0.5
        for vectors in (self.embedding.weight, *self.attributes.parameters()):
            vectors.uniform_(-bound, bound)
        biases = [bias for name, bias in self.encoders.named_parameters() if "bias_ih" in name]
        for bias in (*biases, self.decoder.bias):
            bias.chunk(4)[1].fill_(1)

    def start(self, batch: Batch) -> State:
        """The decoder first takes a step in which the three context vectors are zero."""
        state = super().start(batch)
        end = self.embedding.weight[END].expand(len(batch.rows), -1)
        inputs = self.dropout(torch.cat([end, self.meta_information(batch)], dim=1))
        weight = self.decoder.weight[:, 6 * self.hidden_size : -self.hidden_size]
        state.advance(linear(inputs, weight, self.decoder.bias))
        return state

    def step(self, state: State, previous: Tensor) -> tuple[Tensor, Tensor]:
        before, label, attention = self.attend_and_advance(state, previous)
        return torch.cat([state.hidden, before, label, previous], dim=1), attention

    def gate_and_scores(self, features: Tensor) -> tuple[Tensor, Tensor]:
        hidden, gate_inputs = features.tensor_split([self.hidden_size], dim=1)
        return self.gate(gate_inputs)[:, 0], Projection.of(self.output)(hidden.contiguous())

    def choose(self, features: Tensor) -> Choice:
        gate, scores = self.gate_and_scores(features)
        return Choice(gate.sigmoid(), scores.softmax(dim=1), (-gate).sigmoid())

    def chances(self, features: Tensor, word: Tensor) -> tuple[Tensor, Tensor]:
        gate, scores = self.gate_and_scores(features)
        return gate.sigmoid() * softmax_at(scores, word), (-gate).sigmoid()

    def places(self, source: Tensor, word: Tensor) -> Tensor:
        """Only the first."""
        matches = super().places(source, word)
        return matches & (matches.cumsum(dim=1) == 1)


class AttCopy(NeuralSystem):
    authors_wording = AttWording
    reads_attributes = False

    def build(self, vocabulary: Vocabulary) -> Network:
        kind = AuthorsAttNetwork if self.settings.layers == "authors" else AttNetwork
        return kind(vocabulary, self.settings, self.reads_attributes)


class AttMeta(AttCopy):
    reads_attributes = True
