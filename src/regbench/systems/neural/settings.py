"""The settings of the neural systems. The defaults are the published ones."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict

from regbench.systems.base import Settings

Count = Annotated[int, Meta(ge=1)]
Origin = Literal["authors", "regbench"]


class Schedule(Settings, frozen=True, kw_only=True):
    # The number of targets in a batch.
    batch_size: Count = 80
    # The optimiser.
    optimiser: Literal["adam", "adadelta"] = "adadelta"
    # The learning rate; in one cycle, its peak.
    learning_rate: float = 1.0
    # How the learning rate changes.
    schedule: Literal["one-cycle", "exponential"] = "exponential"
    # The exponential schedule multiplies the rate by this after each epoch.
    decay: float = 1.0
    # The greatest norm of a gradient.
    clip: float = 5.0
    # The most epochs.
    epochs: Count = 60
    # Training stops after so many epochs without a better dev accuracy.
    patience: Count = 10
    # Training stops after so many batches.
    max_steps: Count | None = None
    # The time between two checkpoints.
    checkpoint_seconds: float = 60


class NeuralSettings(Schedule, frozen=True, kw_only=True):
    # The paper's K: the sentences that it reads on each side of a slot. `null` is the whole text.
    context_sentences: int | None = None
    # The most words in a context or a profile.
    context_tokens: Count | None = None
    # A word that fewer entries or documents have is unknown. In the authors' code none is.
    min_groups: Count = 1
    # The size of a word's vector.
    embedding_size: Count = 128
    # The size of an LSTM's state.
    hidden_size: Count = 256
    # The rate of dropout.
    dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.2
    # The most words in an expression.
    max_length: Count = 30
    # How text becomes words. The authors' ATT keeps letter case and splits a label only at spaces;
    # their ProfileREG has expressions in lower case and profiles not, and keeps the first words of
    # a long pre-context. With `regbench`, all is in lower case, a label is split as an answer is,
    # and a long pre-context keeps its last words.
    wording: Origin = "authors"
    # How the layers are wired and started, and the loss: as the authors' code has them, or more
    # simply. `att.py` and `profilereg.py` list the differences.
    layers: Origin = "authors"
    # Whether an end marker follows the label or profile, where the decoder can copy it. In the
    # authors' code it must generate one.
    end_marker: bool = False
    # Whether the pre-context keeps the earlier mentions of the target's entity, which the authors'
    # reader of WebNLG loses.
    earlier_mentions: bool = False
    # Whether an unknown word is read as the end marker, as in the authors' ATT, even one that was
    # just copied. Otherwise it has a vector of its own.
    unknown_as_end: bool = True
    # Whether the vocabulary has the words of dev as well as train, as in the authors' code.
    dev_words: bool = True
    # Whether the decoder can generate any word of the vocabulary, as in the authors' code, or only
    # those of referring expressions.
    generates: Literal["vocabulary", "expressions"] = "vocabulary"


class PlusSettings(NeuralSettings, frozen=True, kw_only=True):
    """Every departure at once, and two that only this network can have."""

    wording: Origin = "regbench"
    layers: Origin = "regbench"
    end_marker: bool = True
    earlier_mentions: bool = True
    unknown_as_end: bool = False
    dev_words: bool = False
    generates: Literal["vocabulary", "expressions"] = "expressions"
    # Whether the decoder is told the slot's role and that of the entity's previous mention, as ML-L
    # is.
    slot_roles: bool = False
    # Whether it can write the whole label in one step, besides copying single words.
    whole_label: bool = False


PLUS = {
    name: getattr(PlusSettings(), name)
    for name, value in asdict(NeuralSettings()).items()
    if value != getattr(PlusSettings(), name)
}


class ProfileSettings(NeuralSettings, frozen=True, kw_only=True):
    context_tokens: Count | None = 80
    embedding_size: Count = 100
    hidden_size: Count = 100
    # The size of a character's vector.
    character_size: Count = 100
    # The size of the state of the LSTM that reads a word's spelling.
    character_hidden_size: Count = 50
    # A file of word vectors in GloVe's text format; by default they start at random.
    vectors: str | None = None
    dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.5
    batch_size: Count = 128
    optimiser: Literal["adam", "adadelta"] = "adam"
    learning_rate: float = 0.0037
    epochs: Count = 35
    patience: Count = 5
    max_length: Count = 10
    unknown_as_end: bool = False


AS_RELEASED: dict[str, NeuralSettings] = {
    "att-copy": NeuralSettings(),
    "att-meta": NeuralSettings(),
    "profilereg": ProfileSettings(),
}


def departures(system: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Return the settings with which a model of one of the paper's networks is not its authors'."""
    authors = asdict(AS_RELEASED[system])
    values = {name: settings.get(name, PLUS.get(name)) for name in ["min_groups", *PLUS]}
    return {name: value for name, value in values.items() if value != authors[name]}
