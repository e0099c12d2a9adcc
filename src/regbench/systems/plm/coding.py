"""Between passages and the model's token ids."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from regbench.errors import InputError
from regbench.systems.neural.batches import Ids, Ragged, bucketed
from regbench.systems.plm.passages import Passage

_POOL_BATCHES = 30  # passages are sorted by length within so many batches


class Coder:
    def __init__(self, tokeniser: Any, slots: int, source: str) -> None:
        self.tokeniser = tokeniser
        known = tokeniser.get_vocab()
        names = [f"<extra_id_{number}>" for number in range(slots)]
        if missing := [name for name in names if name not in known]:
            raise InputError(f"plm needs a model of the T5 family; {source} has no {missing[0]}")
        self.markers: list[int] = [known[name] for name in names]
        self.end: int = tokeniser.eos_token_id
        self.unknown: int = tokeniser.unk_token_id
        markers = {index for name, index in known.items() if name.startswith("<extra_id_")}
        self.reserved: set[int] = {*tokeniser.all_special_ids, *markers} - {self.unknown}

    def encode(self, text: str) -> list[int]:
        """Return a text's token ids. One that happens to spell a marker does not become one."""
        ids = self.tokeniser.encode(text, add_special_tokens=False)
        return [self.unknown if index in self.reserved else index for index in ids]

    def marked(self, texts: Sequence[str]) -> list[int]:
        pairs = zip(self.markers, texts, strict=False)
        return [*chain.from_iterable([mark, *self.encode(text)] for mark, text in pairs), self.end]

    def source(self, passage: Passage) -> list[int]:
        return self.encode(passage.pieces[0]) + self.marked(passage.pieces[1:])

    def expressions(self, passage: Passage, output: Sequence[int]) -> list[str]:
        """Read the expressions from an output, which has each marker and then what goes there."""
        spans: list[list[int]] = []
        for index in output:
            if index in self.markers:
                spans.append([])
            elif index not in self.reserved:
                spans[-1].append(index)
        return [self._spelled(*pair) for pair in zip(spans, passage.labels, strict=True)]

    def _spelled(self, span: list[int], label: str) -> str:
        """Decode a span. Letters that the model has no token for come back from the label."""
        text: str = self.tokeniser.decode(span)
        if self.unknown in span:
            for word in sorted(re.findall(r"[^\s(),]+", label), key=len, reverse=True):
                if self.unknown in (ids := self.encode(word)):
                    text = text.replace(self.tokeniser.decode(ids), word)
        return " ".join(text.replace(self.tokeniser.unk_token, "").split()) or label


class Examples:
    def __init__(self, items: Sequence[Passage], coder: Coder) -> None:
        self.items = items
        self.sources = Ragged(map(coder.source, items))
        self.targets = Ragged(coder.marked(item.expressions) for item in items)

    def batch(self, rows: Ids) -> tuple[Ids, Ids]:
        return self.sources.padded(rows), self.targets.padded(rows)

    def epoch(self, size: int, random: np.random.Generator) -> list[Ids]:
        # A step of the decoder costs about twice a step of the encoder.
        lengths = self.sources.lengths + 2 * self.targets.lengths
        return bucketed(random.permutation(len(self.items)), lengths, size, _POOL_BATCHES, random)
