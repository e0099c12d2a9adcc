"""The ranker, whose slots also carry a reading by the language model.

A trained model's folder holds a copy of the language model, so loading it needs no download.
"""

from collections.abc import Sequence
from math import nan
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from regbench.discourse import Document
from regbench.language.registry import shared_language
from regbench.systems.hybrid.language_model import LanguageModel
from regbench.systems.hybrid.proposals import propose
from regbench.systems.hybrid.reader import Response, respond
from regbench.systems.hybrid.settings import HybridSettings
from regbench.systems.pretrained import model_source
from regbench.systems.ranker.context_model import Array
from regbench.systems.ranker.pretrained_evidence import UNREAD
from regbench.systems.ranker.slots import Slot
from regbench.systems.ranker.system import Ranker

_MOST_ROWS = 20_000  # that the projection is fitted on
# How far the components are evened out (0.5 is wholly), and their typical size beside a cue's 1.
_WHITENING, _SIZE = 0.2, 0.28


def _projection(states: list[Array], components: int) -> dict[str, Array]:
    """Project onto the states' principal components, with the weaker ones scaled up."""
    sample = np.array(states[:: len(states) // _MOST_ROWS + 1], np.float32)
    mean, spread = sample.mean(0), sample.std(0) + 1e-3
    sample = (sample - mean) / spread
    variances, directions = np.linalg.eigh(sample.T @ sample / len(sample))
    variances, directions = variances[-components:].clip(1e-3), directions[:, -components:]
    scales = variances**-_WHITENING
    scales *= _SIZE / np.sqrt(np.mean(variances * scales**2))
    return {"mean": mean, "matrix": np.ascontiguousarray(directions * scales / spread[:, None])}


class Hybrid(Ranker):
    settings_type = HybridSettings
    model: LanguageModel | None = None  # none in the ablation that goes without it
    projection: dict[str, Array] = {}

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        self.projection = {}
        if "pretrained" not in self.settings.without:
            self.model = LanguageModel(model_source(self, "hybrid", train), self.runtime)
        super().fit(train, dev)

    def _slots(self, documents: Sequence[Document]) -> list[Slot]:
        slots, settings = super()._slots(documents), self.settings
        if self.model is None or not slots:
            return slots
        by_id = respond(self.model, documents, settings.passage_pieces, settings.context_pieces)
        responses = [by_id[slot.mention.reference.id] for slot in slots]
        if not self.projection:  # these are the training texts
            self.projection = _projection([r.states for r in responses], settings.components)
        labels = [slot.mention.entity.label for slot in slots if not slot.alternatives]
        language = shared_language(documents)
        proposals = propose(self.model, [] if "proposals" in settings.without else labels, language)
        articles: dict[tuple[int, str], float] = {}
        read = []
        for slot, response, vector in zip(slots, responses, self._vectors(responses), strict=True):
            mention = slot.mention
            entity = id(mention.document), mention.reference.entity
            if response.shows_label:
                articles[entity] = sum(response.expected[a] for a in language.determiners.definite)
            reading = UNREAD._replace(proposals=proposals.get(mention.entity.label, ()))
            if "states" not in settings.without:
                reading = reading._replace(vector=vector)
            if "expectations" not in settings.without:
                reading = reading._replace(
                    expected=response.expected,
                    shows_label=response.shows_label,
                    label_chance=response.label_chance,
                    article_chance=articles.get(entity, nan),
                )
            read.append(slot._replace(reading=reading))
        return read

    def _vectors(self, responses: Sequence[Response]) -> list[Array]:
        vectors: list[Array] = []
        for start in range(0, len(responses), 4096):
            states = np.array([r.states for r in responses[start : start + 4096]], np.float32)
            vectors.extend((states - self.projection["mean"]) @ self.projection["matrix"])
        return vectors

    def save(self, folder: Path) -> None:
        super().save(folder)
        if self.model is not None:
            self.model.save(folder / "pretrained")
            (folder / "projection.safetensors").write_bytes(save(self.projection))

    def load(self, folder: Path) -> None:
        super().load(folder)
        if "pretrained" not in self.settings.without:
            self.model = LanguageModel(str(folder / "pretrained"), self.runtime)
            self.projection = load_file(folder / "projection.safetensors")
