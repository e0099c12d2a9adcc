"""Small networks, in NumPy, that say how well each trait of a candidate suits a slot's cues."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from regbench.systems.ranker.candidates import Candidate
from regbench.systems.ranker.settings import RankerSettings

Array = NDArray[Any]
Weights = dict[str, Array]
_BATCH, _RATE, _MOST_TRAITS = 256, 0.08, 6
_OTHER, _NO_CANDIDATE = 0, 1  # the first two trait ids: one scores nothing, and one bars a padding


class Choice(NamedTuple):
    cues: Sequence[str]
    vector: Array  # from a pretrained model; without one, it has no elements
    offer: Sequence[Candidate]


class Example(NamedTuple):
    choice: Choice
    shares: dict[int, float]  # of the writers who took each place in the offer
    entity: str


class _Encoded(NamedTuple):
    cues: Any  # sparse, [slots, cues]
    vectors: Array  # [slots, elements]
    traits: Array  # [slots, candidates, traits]


@dataclass
class ContextModel:
    """The mean of its members, which differ in their random starts."""

    cues: dict[str, int]
    traits: dict[str, int]
    members: list[Weights]

    def _encode(self, choices: Sequence[Choice]) -> _Encoded:
        rows = [[self.cues[cue] for cue in choice.cues if cue in self.cues] for choice in choices]
        columns = np.array([column for row in rows for column in row], dtype=np.int32)
        starts = np.cumsum([0, *map(len, rows)])
        matrix = csr_matrix(
            (np.ones(len(columns), np.float32), columns, starts), (len(rows), len(self.cues))
        )
        distinct = {id(c.offer): c.offer for c in choices}  # an entity's slots share one offer
        table = np.full(
            (len(distinct), max(map(len, distinct.values())), _MOST_TRAITS), _NO_CANDIDATE, np.int16
        )
        for number, offer in enumerate(distinct.values()):
            for place, candidate in enumerate(offer):
                known = [self.traits.get(trait, _OTHER) for trait in candidate.traits]
                table[number, place] = (known + [_OTHER] * _MOST_TRAITS)[:_MOST_TRAITS]
        numbers = {key: number for number, key in enumerate(distinct)}
        vectors = np.array([choice.vector for choice in choices], np.float32)
        return _Encoded(matrix, vectors, table[[numbers[id(c.offer)] for c in choices]])

    def chances(self, choices: Sequence[Choice]) -> Array:
        """Return the probability of each candidate, as [slots, candidates]."""
        cues, vectors, traits = self._encode(choices)
        by_member = []
        for weights in self.members:
            hidden = cues @ weights["input"]
            if "vector" in weights:
                hidden += vectors @ weights["vector"]
            by_member.append(_chances(weights, np.maximum(hidden, 0), traits))
        return np.asarray(np.mean(by_member, axis=0))

    @classmethod
    def fit(
        cls, examples: Sequence[Example], settings: RankerSettings, seed: int
    ) -> "ContextModel":
        """Train the members.

        So that they generalise, a cue may have to occur with several entities, and frequent
        entities may count for less.
        """
        choices = [example.choice for example in examples]
        offers = {id(choice.offer): choice.offer for choice in choices}.values()
        traits = Counter(trait for offer in offers for c in offer for trait in c.traits)
        model = cls(
            {cue: n for n, cue in enumerate(_frequent_cues(examples, settings.cue_entities))},
            {trait: n for n, (trait, _) in enumerate(traits.most_common(300), 2)},
            [],
        )
        random, size = np.random.default_rng(seed), settings.hidden_size
        for _ in range(settings.context_models):
            shapes: dict[str, tuple[float, tuple[int, ...]]] = {
                "input": (0.03, (len(model.cues), size)),
                "output": (0.1, (size, len(model.traits) + 2)),
                "bias": (0, (len(model.traits) + 2,)),
            }
            if choices and len(choices[0].vector):
                shapes["vector"] = 0.01, (len(choices[0].vector), size)
            model.members.append(
                {
                    name: random.normal(0, *shape).astype(np.float32)
                    for name, shape in shapes.items()
                }
            )
        if not examples:
            return model
        encoded, sizes = model._encode(choices), Counter(example.entity for example in examples)
        wanted = np.zeros(encoded.traits.shape[:2], np.float32)
        for row, example in enumerate(examples):
            for place, share in example.shares.items():
                wanted[row, place] = share
        importance = np.array([sizes[e.entity] ** -settings.damping for e in examples], np.float32)
        for weights in model.members:
            _train(weights, encoded, wanted, importance / importance.mean(), settings, random)
        return model

    def tensors(self) -> Weights:
        """Name the weights for saving. The first member's have no number, as in version 1."""
        return {
            f"{name}.{number}" if number else name: tensor
            for number, weights in enumerate(self.members)
            for name, tensor in weights.items()
        }

    @classmethod
    def of(cls, cues: dict[str, int], traits: dict[str, int], tensors: Weights) -> "ContextModel":
        members: dict[int, Weights] = {}
        for key, tensor in tensors.items():
            name, _, number = key.partition(".")
            members.setdefault(int(number or 0), {})[name] = tensor
        return cls(cues, traits, [members[number] for number in sorted(members)])


def _frequent_cues(examples: Sequence[Example], entities: int) -> list[str]:
    occurrences = Counter(cue for example in examples for cue in example.choice.cues)
    by_entity: dict[str, dict[str, None]] = {}
    for example in examples:
        by_entity.setdefault(example.entity, {}).update(dict.fromkeys(example.choice.cues))
    spread = Counter(cue for cues in by_entity.values() for cue in cues)
    least = min(entities, 1 + len(by_entity) // 10)  # a tiny corpus has few to ask for
    return [cue for cue, count in spread.items() if count >= least and occurrences[cue] > 2]


def _chances(weights: Weights, hidden: Array, traits: Array) -> Array:
    suits = hidden @ weights["output"] + weights["bias"]
    suits[:, _OTHER], suits[:, _NO_CANDIDATE] = 0, -1e4
    by_trait = np.take_along_axis(suits, traits.reshape(len(traits), -1), 1).reshape(traits.shape)
    scores = by_trait.sum(2)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _train(
    weights: Weights,
    encoded: _Encoded,
    wanted: Array,
    importance: Array,
    settings: RankerSettings,
    random: np.random.Generator,
) -> None:
    """Run Adagrad on the softmax over each slot's candidates, dropping whole cues at random."""

    def dropped(*shape: int) -> Array:
        kept = random.random(shape, np.float32) > settings.dropout
        return kept / np.float32(1 - settings.dropout)

    squares = {name: np.ones_like(value) for name, value in weights.items()}
    everything, width = slice(None), len(weights["bias"])
    columns_of = np.zeros(len(weights["input"]), np.int32)  # among the cues that a batch has
    batches = [
        rows
        for _ in range(settings.passes)
        for rows in np.array_split(random.permutation(len(wanted)), len(wanted) // _BATCH + 1)
    ]
    for number, rows in enumerate(batches):
        # A rate that falls to nothing keeps the last batches from swaying the result.
        rate = _RATE * min(1, 2 - 2 * number / len(batches))
        cues, traits = encoded.cues[rows], encoded.traits[rows]
        used = np.flatnonzero(np.bincount(cues.indices))
        columns_of[used] = np.arange(len(used))
        columns = columns_of[cues.indices]
        cues = csr_matrix((dropped(cues.nnz), columns, cues.indptr), (len(rows), len(used)))
        vectors = encoded.vectors[rows] * dropped(len(rows), encoded.vectors.shape[1])
        hidden = cues @ weights["input"][used]
        if "vector" in weights:
            hidden += vectors @ weights["vector"]
        kept = dropped(*hidden.shape)
        hidden = np.maximum(hidden, 0) * kept

        errors = (_chances(weights, hidden, traits) - wanted[rows]) * importance[rows, None]
        places = (traits + width * np.arange(len(rows))[:, None, None]).ravel()
        by_trait = np.bincount(places, errors.repeat(_MOST_TRAITS), len(rows) * width)
        by_trait = by_trait.reshape(-1, width).astype(np.float32)
        by_trait[:, : _NO_CANDIDATE + 1] = 0
        back = (by_trait @ weights["output"].T) * (hidden > 0) * kept
        steps: list[tuple[str, Any, Array]] = [
            ("input", used, cues.T @ back),
            ("output", everything, hidden.T @ by_trait),
            ("bias", everything, by_trait.sum(axis=0)),
        ]
        if "vector" in weights:
            steps.append(("vector", everything, vectors.T @ back))
        for name, part, gradient in steps:
            squares[name][part] = total = squares[name][part] + gradient**2
            weights[name][part] -= rate * gradient / np.sqrt(total)
