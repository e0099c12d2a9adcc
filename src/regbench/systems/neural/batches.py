"""Instances as padded arrays of ids, and their order in an epoch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby

import numpy as np
from numpy.typing import NDArray

from regbench.systems.neural.instances import Instance
from regbench.systems.neural.vocabulary import END, UNKNOWN, Vocabulary
from regbench.systems.neural.wording import Wording

Ids = NDArray[np.int64]
PAD = -1
# Passages are sorted by length only within a few batches. Sorting more would save little, and
# would put short texts, which have no pronouns, in other batches than long ones.
_POOL_BATCHES = 8


class Ragged:
    """Rows of different lengths in one array."""

    def __init__(self, rows: Iterable[Sequence[int]]) -> None:
        listed = list(rows)
        self.lengths = np.array([len(row) for row in listed], dtype=np.int64)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.values = np.fromiter(chain.from_iterable(listed), np.int32, int(self.lengths.sum()))

    def padded(self, rows: Ids) -> Ids:
        lengths = self.lengths[rows]
        steps = np.arange(lengths.max())
        values = self.values.take(self.starts[rows, None] + steps, mode="clip")
        return np.where(steps < lengths[:, None], values, PAD).astype(np.int64)


@dataclass
class Batch:
    rows: Ids  # [batch] which instances; the longest expression comes first
    words: Ids  # [distinct] the vocabulary id of each distinct word of the batch
    characters: Ids | None  # [distinct, length]
    pre: Ids  # [batch, length] indices into `words`
    post: Ids
    source: Ids
    attributes: Ids  # [batch, attributes]
    # Outputs are vocabulary ids, or output_size + i for a word that only source[i] can supply.
    source_outputs: Ids  # [batch, length]
    targets: Ids  # [batch, steps]


class Examples:
    def __init__(
        self, items: Sequence[Instance], vocabulary: Vocabulary, wording: Wording, unknown: int
    ) -> None:
        """`unknown` is the id that a word outside the vocabulary is read with."""
        spelled = wording.reads_profiles  # then unknown words differ in their characters
        self.items, self.vocabulary = items, vocabulary
        self._ids = {word: index for index, word in enumerate(vocabulary.words)}
        found = dict.fromkeys(chain.from_iterable(chain(i.pre, i.post, i.source) for i in items))
        known = {word: self._ids.get(wording.entry(word) or "", unknown) for word in found}
        types = {word: index for index, word in enumerate(found)} if spelled else known
        self._vocabulary_ids = (
            np.array(list(known.values())) if spelled else np.arange(len(vocabulary.words))
        )
        letters = {letter: index for index, letter in enumerate(vocabulary.characters, 1)}

        def spelling(word: str) -> list[int]:
            ids = [letters.get(letter, 0) for letter in word[: wording.max_characters]]
            return (list(filter(None, ids)) if wording.skips_unknown_characters else ids) or [0]

        self._characters = Ragged(map(spelling, found)) if spelled else None
        self._pre = Ragged([types[word] for word in item.pre] for item in items)
        self._post = Ragged([types[word] for word in item.post] for item in items)
        sources = {source: n for n, source in enumerate(dict.fromkeys(i.source for i in items))}
        self._source_of = np.array([sources[item.source] for item in items])
        self._source = Ragged([types[word] for word in source] for source in sources)
        self._source_outputs = Ragged(self._outputs(source, source) for source in sources)
        self._targets = Ragged([*self._outputs(i.expression, i.source), END] for i in items)
        self._attributes = np.array(list(map(vocabulary.attribute_ids, items)), dtype=np.int64)

    def _outputs(self, words: Sequence[str], source: Sequence[str]) -> list[int]:
        size = self.vocabulary.output_size
        return [
            known
            if (known := self._ids.get(word, size)) < size
            else (size + source.index(word) if word in source else UNKNOWN)
            for word in words
        ]

    def batch(self, rows: Ids) -> Batch:
        rows = rows[np.argsort(-self._targets.lengths[rows], kind="stable")]
        sources = self._source_of[rows]
        inputs = [self._pre.padded(rows), self._post.padded(rows), self._source.padded(sources)]
        distinct = np.unique(np.concatenate([ids[ids != PAD] for ids in inputs]))
        pre, post, source = (np.where(i == PAD, PAD, distinct.searchsorted(i)) for i in inputs)
        return Batch(
            rows=rows,
            words=self._vocabulary_ids[distinct],
            characters=self._characters.padded(distinct) if self._characters else None,
            pre=pre,
            post=post,
            source=source,
            attributes=self._attributes[rows],
            source_outputs=self._source_outputs.padded(sources),
            targets=self._targets.padded(rows),
        )

    def epoch(self, size: int, random: np.random.Generator) -> list[Ids]:
        """Shuffled batches that keep the targets of a passage together."""
        runs = groupby(range(len(self.items)), lambda row: self.items[row].passage)
        passages = [list(rows) for _, rows in runs]
        order = np.array([row for p in random.permutation(len(passages)) for row in passages[p]])
        return bucketed(order, self._pre.lengths + self._post.lengths, size, _POOL_BATCHES, random)


def bucketed(
    order: Ids, lengths: Ids, size: int, pool: int, random: np.random.Generator
) -> list[Ids]:
    """The rows `order` as shuffled batches, after sorting each `pool` batches by length."""
    order = order[np.lexsort((lengths[order], np.arange(len(order)) // (size * pool)))]
    return [order[start : start + size] for start in random.permutation(range(0, len(order), size))]


def bounded(order: Ids, lengths: Ids, limit: int) -> list[Ids]:
    """The rows `order` as batches whose lengths add up to about `limit`."""
    return np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order]) // limit)) + 1)
