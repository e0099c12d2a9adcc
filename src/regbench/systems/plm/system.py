"""From a pretrained model and documents to a fine-tuned model, and to predictions.

The embeddings stay frozen, which saves time.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from transformers import AutoModelForSeq2SeqLM

from regbench.discourse import Document, Prediction
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import shared_language
from regbench.language.tokens import normalise
from regbench.systems.base import System
from regbench.systems.neural.batches import bounded
from regbench.systems.neural.checkpoint import Checkpoint
from regbench.systems.neural.device import prepare
from regbench.systems.neural.training import dev_scores, train_network
from regbench.systems.plm.coding import Coder, Examples
from regbench.systems.plm.passages import Passage, passages
from regbench.systems.plm.settings import PlmSettings
from regbench.systems.plm.writer import Writer
from regbench.systems.pretrained import load_pretrained, model_source

_DECODING_TOKENS = 2500  # of input in one batch


class Plm(System):
    settings_type = PlmSettings

    def _open(self, source: str) -> None:
        """Load a folder, or a model on the Hugging Face hub that is named NAME@REVISION."""
        device = prepare(self.runtime)
        tokeniser, model = load_pretrained(
            "plm", source, AutoModelForSeq2SeqLM, "a T5 model", dropout_rate=self.settings.dropout
        )
        self.coder = Coder(tokeniser, self.settings.passage_slots, source)
        self.writer = Writer(model).to(device)

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        items, held_out = (list(passages(split, self.settings)) for split in (train, dev))
        if not held_out:
            raise InputError("plm stops early on dev, which has no references")
        held_out = random.Random(1).sample(held_out, min(len(held_out), self.settings.dev_passages))
        self._open(model_source(self, "plm", train))
        progress = train_network(
            self.writer,
            self.writer.loss,
            Examples(items, self.coder),
            lambda: self._scores(held_out, shared_language(dev)),
            self.settings,
            self.seed,
            Checkpoint.of(self, self.writer, [*items, *held_out]),
            "plm",
        )
        self.details = progress.details(self.writer)

    def _scores(self, items: Sequence[Passage], language: Language) -> dict[str, float]:
        written = self._write(items)
        pairs = (
            (normalise(gold, language), normalise(written[slot], language))
            for item in items
            for slot, gold in zip(item.ids, item.expressions, strict=True)
        )
        return dev_scores(pairs, language)

    def _write(self, items: Sequence[Passage]) -> dict[str, str]:
        """Write an expression for each slot, with passages of like length in one batch."""
        if not items:
            return {}
        self.writer.eval()
        examples = Examples([item._replace(expressions=()) for item in items], self.coder)
        order = np.argsort([len(self.coder.marked(item.labels)) for item in items], kind="stable")
        written: dict[str, str] = {}
        for rows in bounded(order, examples.sources.lengths, _DECODING_TOKENS):
            batch = [items[row] for row in rows]
            outputs = self.writer.search(
                examples.sources.padded(rows),
                [len(item.ids) for item in batch],
                self.coder,
                self.settings.max_length,
            )
            for item, output in zip(batch, outputs, strict=True):
                written |= zip(item.ids, self.coder.expressions(item, output), strict=True)
        return written

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        written = self._write(list(passages(documents, self.settings)))
        return {slot: Prediction(text) for slot, text in written.items()}

    def save(self, folder: Path) -> None:
        self.writer.model.save_pretrained(folder / "pretrained")
        self.coder.tokeniser.save_pretrained(folder / "pretrained")

    def load(self, folder: Path) -> None:
        self._open(str(folder / "pretrained"))
