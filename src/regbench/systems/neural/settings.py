"""The settings of the neural systems. The defaults are the published ones."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict

from regbench.systems.base import Settings

Count = Annotated[int, Meta(ge=1)]
Origin = Literal["authors", "regbench"]


class Schedule(Settings, frozen=True, kw_only=True):
    batch_size: Count = 80
    optimiser: Literal["adam", "adadelta"] = "adadelta"
    learning_rate: float = 1.0
    schedule: Literal["one-cycle", "exponential"] = "exponential"
    decay: float = 1.0  # for each epoch of the exponential schedule
    clip: float = 5.0
    epochs: Count = 60
    patience: Count = 10
    max_steps: Count | None = None
    checkpoint_seconds: float = 60


class NeuralSettings(Schedule, frozen=True, kw_only=True):
    context_sentences: int | None = None  # K, on each side; none is the whole text
    context_tokens: Count | None = None  # the most words in a context or a profile
    min_groups: Count = 1  # a word of fewer training groups is unknown
    embedding_size: Count = 128
    hidden_size: Count = 256
    dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.2
    max_length: Count = 30
    # Each of the rest can depart from the authors' code; docs/method/networks.md says how.
    wording: Origin = "authors"  # letter case, and how labels, profiles and answers are split
    layers: Origin = "authors"  # how the layers are wired and started, and the loss
    end_marker: bool = False  # after the label or profile, where the decoder can copy it
    earlier_mentions: bool = False  # whether the pre-context has those of the target's entity
    unknown_as_end: bool = True  # whether an unknown word is read as the end marker
    dev_words: bool = True  # whether the vocabulary has them
    generates: Literal["vocabulary", "expressions"] = "vocabulary"  # the words of which


class PlusSettings(NeuralSettings, frozen=True, kw_only=True):
    """Every departure at once, and two that only this network can have."""

    wording: Origin = "regbench"
    layers: Origin = "regbench"
    end_marker: bool = True
    earlier_mentions: bool = True
    unknown_as_end: bool = False
    dev_words: bool = False
    generates: Literal["vocabulary", "expressions"] = "expressions"
    slot_roles: bool = False  # whether the decoder is told the slot's role and its antecedent's
    whole_label: bool = False  # whether it can write the whole label in one step


PLUS = {
    name: getattr(PlusSettings(), name)
    for name, value in asdict(NeuralSettings()).items()
    if value != getattr(PlusSettings(), name)
}


class ProfileSettings(NeuralSettings, frozen=True, kw_only=True):
    context_tokens: Count | None = 80
    embedding_size: Count = 100
    hidden_size: Count = 100
    character_size: Count = 100
    character_hidden_size: Count = 50
    vectors: str | None = None  # a text file in GloVe's format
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


def departures(system: str, settings: Mapping[str, Any]) -> list[str]:
    """The settings with which a model of one of the paper's networks is not its authors'."""
    authors = asdict(AS_RELEASED[system])
    names = ["min_groups", *PLUS]
    return [name for name in names if settings.get(name, PLUS.get(name)) != authors[name]]
