"""A network as a system: from documents to a trained model, and to predictions."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import msgspec
import numpy as np
import torch
from safetensors.torch import load_file

from regbench.discourse import Document, Entity, Prediction
from regbench.errors import InputError
from regbench.language.record import Language
from regbench.language.registry import ENGLISH, shared_language
from regbench.language.tokens import detokenise
from regbench.storage.files import check_version
from regbench.systems.base import Settings, System
from regbench.systems.neural.batches import Examples, bounded
from regbench.systems.neural.checkpoint import Checkpoint, write_tensors
from regbench.systems.neural.device import prepare
from regbench.systems.neural.instances import Instance, instances
from regbench.systems.neural.network import Network
from regbench.systems.neural.plain import Plain
from regbench.systems.neural.settings import PLUS, NeuralSettings
from regbench.systems.neural.training import dev_scores, train_network
from regbench.systems.neural.vocabulary import END, UNKNOWN, VERSION, Vocabulary, build_vocabulary
from regbench.systems.neural.wording import Wording, Words

_DECODING_WORDS = 48_000  # of input in one batch, which bounds the memory


class NeuralSystem(System):
    settings_type: ClassVar[type[Settings]] = NeuralSettings
    reads_profiles: ClassVar[bool] = False
    authors_wording: ClassVar[type[Wording]]
    vocabulary: Vocabulary
    network: Network
    computation: Network | Plain  # what computes the network's loss and output

    @abstractmethod
    def build(self, vocabulary: Vocabulary) -> Network: ...

    def initialise(self) -> None:
        """Set any weights that do not start at random."""

    @property
    def wording(self) -> Wording:
        kind = self.authors_wording if self.settings.wording == "authors" else Wording
        return kind(self.settings.context_tokens, self.settings.end_marker, self.reads_profiles)

    def instances(self, documents: Sequence[Document]) -> list[Instance]:
        return list(instances(documents, self.settings, self.wording))

    def written_out(self, words: Words, entity: Entity) -> Words:
        """Return the words of the text that the decoder's words stand for."""
        return words

    def examples(self, items: Sequence[Instance]) -> Examples:
        unknown = END if self.settings.unknown_as_end else UNKNOWN
        return Examples(items, self.vocabulary, self.wording, unknown)

    def set_up(self, train: Sequence[Document], dev: Sequence[Instance] = ()) -> Examples:
        """Build the vocabulary and an untrained network."""
        device = prepare(self.runtime)
        items = self.instances(train)
        self.vocabulary = build_vocabulary(items, dev, train, self.settings, self.wording)
        torch.manual_seed(self.seed)
        self.network = self.build(self.vocabulary)
        self.initialise()
        self._move_to(device)
        return self.examples(items)

    def _move_to(self, device: torch.device) -> None:
        self.network.to(device)
        # The shortcuts that save a CPU arithmetic cost a GPU thousands of tiny kernels.
        self.computation = self.network if device.type == "cpu" else self.network.plain()

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        held_out = self.instances(dev)
        if not held_out:
            raise InputError("the neural systems stop early on dev, which has no references")
        examples = self.set_up(train, held_out)
        progress = train_network(
            self.network,
            self.computation.loss,
            examples,
            lambda: self._scores(held_out, shared_language(dev)),
            self.settings,
            self.seed,
            Checkpoint.of(self, self.network, [*examples.items, *held_out]),
            type(self).__name__,
        )
        self.details = progress.details(self.network)

    def _scores(self, items: Sequence[Instance], language: Language) -> dict[str, float]:
        answers = (self.written_out(item.expression, item.entity) for item in items)
        pairs = zip(answers, self.decode(items), strict=True)
        return dev_scores(((" ".join(a).lower(), " ".join(b).lower()) for a, b in pairs), language)

    def decode(self, items: Sequence[Instance]) -> list[Words]:
        """Identical inputs are decoded once."""
        if not items:
            return []
        self.network.eval()
        numbers: dict[object, int] = {}
        inputs = [
            numbers.setdefault((i.pre, i.post, i.entity, i.roles), len(numbers)) for i in items
        ]
        distinct = dict(zip(inputs, items, strict=True))
        examples = self.examples([item._replace(expression=()) for item in distinct.values()])
        sizes = [len(item.pre) + len(item.post) + len(item.source) for item in examples.items]
        generated = self.vocabulary.words[: self.vocabulary.output_size]
        found: dict[int, Words] = {}
        for rows in bounded(np.arange(len(sizes)), np.array(sizes), _DECODING_WORDS):
            batch = examples.batch(rows)
            outputs = self.computation.search(batch, self.settings.max_length)
            for row, output in zip(batch.rows.tolist(), outputs, strict=True):
                item = examples.items[row]
                words = tuple(
                    generated[i] if i < len(generated) else item.source[i - len(generated)]
                    for i in output
                )
                found[row] = self.written_out(words, item.entity)
        return [found[key] for key in inputs]

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        items = self.instances(documents)
        keeps_case = self.wording.keeps_case
        return {
            item.id: Prediction(
                detokenise(" ".join(words), ENGLISH)
                if keeps_case
                else self.vocabulary.spell(words, item.entity)
            )
            for item, words in zip(items, self.decode(items), strict=True)
        }

    def save(self, folder: Path) -> None:
        (folder / "vocabulary.json").write_bytes(msgspec.json.encode(self.vocabulary))
        write_tensors(folder / "weights.safetensors", self.network.state_dict(), None)

    def load(self, folder: Path) -> None:
        stored = (folder / "vocabulary.json").read_bytes()
        self.vocabulary = msgspec.json.decode(stored, type=Vocabulary)
        if self.vocabulary.version == 1:
            self.settings = msgspec.structs.replace(self.settings, **PLUS)
        else:
            check_version(
                self.vocabulary.version, VERSION, "vocabulary", folder / "vocabulary.json"
            )
        self.network = self.build(self.vocabulary)
        self.network.load_state_dict(load_file(folder / "weights.safetensors"))
        self._move_to(prepare(self.runtime))
