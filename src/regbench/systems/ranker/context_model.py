"""A small network, in NumPy, that says how well each trait of a candidate suits a slot's cues."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from regbench.systems.ranker.candidates import Candidate
from regbench.systems.ranker.settings import RankerSettings

Array = NDArray[Any]
Offer = Sequence[Candidate]
_BATCH, _RATE, _MOST_TRAITS = 256, 0.08, 6
_OTHER, _NO_CANDIDATE = 0, 1  # the first two trait ids: one scores nothing, and one bars a padding


@dataclass
class ContextModel:
    cues: dict[str, int]
    traits: dict[str, int]
    weights: dict[str, Array]

    def _encode(self, slots: Sequence[Sequence[str]], offers: Sequence[Offer]) -> tuple[Any, Array]:
        """The cues as a sparse matrix, and the traits as [slots, candidates, traits]."""
        rows = [[self.cues[cue] for cue in slot_cues if cue in self.cues] for slot_cues in slots]
        columns = np.array([column for row in rows for column in row], dtype=np.int32)
        starts = np.cumsum([0, *map(len, rows)])
        matrix = csr_matrix(
            (np.ones(len(columns), np.float32), columns, starts), (len(rows), len(self.cues))
        )
        distinct = {id(offer): offer for offer in offers}  # an entity's slots share one offer
        table = np.full(
            (len(distinct), max(map(len, offers)), _MOST_TRAITS), _NO_CANDIDATE, np.int16
        )
        for number, offer in enumerate(distinct.values()):
            for place, candidate in enumerate(offer):
                known = [self.traits.get(trait, _OTHER) for trait in candidate.traits]
                table[number, place] = (known + [_OTHER] * _MOST_TRAITS)[:_MOST_TRAITS]
        numbers = {key: number for number, key in enumerate(distinct)}
        return matrix, table[[numbers[id(offer)] for offer in offers]]

    def _chances(self, hidden: Array, traits: Array) -> Array:
        suits = hidden @ self.weights["output"] + self.weights["bias"]
        suits[:, _OTHER], suits[:, _NO_CANDIDATE] = 0, -1e4
        scores = (
            np.take_along_axis(suits, traits.reshape(len(traits), -1), 1)
            .reshape(traits.shape)
            .sum(2)
        )
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def chances(self, slots: Sequence[Sequence[str]], offers: Sequence[Offer]) -> Array:
        matrix, traits = self._encode(slots, offers)
        return self._chances(np.maximum(matrix @ self.weights["input"], 0), traits)

    @classmethod
    def fit(
        cls,
        examples: Sequence[tuple[Sequence[str], Offer, int]],
        owners: Sequence[str],
        settings: RankerSettings,
        seed: int,
    ) -> "ContextModel":
        """Adagrad on the softmax over each slot's candidates, with whole cues dropped at random.

        So that the model generalises, a cue may have to occur with several `owners` (the
        entities), and frequent entities may count for less.
        """
        slots, offers, answers = zip(*examples, strict=True) if examples else ((), (), ())
        size, dropout = settings.hidden_size, settings.dropout
        occurrences = Counter(cue for slot_cues in slots for cue in slot_cues)
        random = np.random.default_rng(seed)
        by_owner: dict[str, dict[str, None]] = {}
        for owner, slot_cues in zip(owners, slots, strict=True):
            by_owner.setdefault(owner, {}).update(dict.fromkeys(slot_cues))
        cues, sizes = (
            Counter(cue for owner_cues in by_owner.values() for cue in owner_cues),
            Counter(owners),
        )
        importance = np.array([sizes[owner] ** -settings.damping for owner in owners])
        traits = Counter(
            t for offer in {id(o): o for o in offers}.values() for c in offer for t in c.traits
        )
        least = min(
            settings.cue_entities, 1 + len(by_owner) // 10
        )  # a tiny corpus has few to ask for
        frequent = [cue for cue, count in cues.items() if count >= least and occurrences[cue] > 2]
        named = [trait for trait, _ in traits.most_common(300)]
        weights = {
            "input": random.normal(0, 0.03, (len(frequent), size)).astype(np.float32),
            "output": random.normal(0, 0.1, (size, len(named) + 2)).astype(np.float32),
            "bias": np.zeros(len(named) + 2, np.float32),
        }
        model = cls(
            {c: n for n, c in enumerate(frequent)}, {t: n for n, t in enumerate(named, 2)}, weights
        )
        if not slots:
            return model
        (matrix, table), wanted = model._encode(slots, offers), np.array(answers)
        squares = {name: np.full_like(value, 1) for name, value in weights.items()}
        for _ in range(settings.passes):
            for rows in np.array_split(random.permutation(len(slots)), len(slots) // _BATCH + 1):
                batch = matrix[rows]
                batch.data *= (random.random(batch.nnz) > dropout) / np.float32(1 - dropout)
                used, columns = np.unique(batch.indices, return_inverse=True)
                batch = csr_matrix((batch.data, columns, batch.indptr), (len(rows), len(used)))
                kept = (random.random((len(rows), size)) > dropout) / np.float32(1 - dropout)
                hidden = np.maximum(batch @ weights["input"][used], 0) * kept
                errors = model._chances(hidden, table[rows])
                errors[np.arange(len(rows)), wanted[rows]] -= 1
                errors *= importance[rows, None] / importance.mean()
                width = len(weights["bias"])
                places = (table[rows] + width * np.arange(len(rows))[:, None, None]).ravel()
                by_trait = np.bincount(places, errors.repeat(_MOST_TRAITS), len(rows) * width)
                by_trait = by_trait.reshape(-1, width).astype(np.float32)
                by_trait[:, : _NO_CANDIDATE + 1] = 0
                back = (by_trait @ weights["output"].T) * (hidden > 0) * kept
                everything = slice(None)
                steps: list[tuple[str, Any, Array]] = [
                    ("input", used, batch.T @ back),
                    ("output", everything, hidden.T @ by_trait),
                    ("bias", everything, by_trait.sum(axis=0)),
                ]
                for name, part, gradient in steps:
                    squares[name][part] = total = squares[name][part] + gradient**2
                    weights[name][part] -= _RATE * gradient / np.sqrt(total)
        return model
