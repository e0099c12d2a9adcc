"""The settings of `plm`."""

from typing import Annotated, Literal

from msgspec import Meta

from regbench.systems.neural.settings import Count, Schedule


class PlmSettings(Schedule, frozen=True, kw_only=True):
    # A model of the T5 family with safetensors weights: `NAME@REVISION` on the Hugging Face hub, or
    # a folder. By default it is that of the corpus's language. With a bare `NAME`, a later change
    # on the hub retrains nothing.
    model: str | None = None
    # The most slots that it fills at once. T5 has a hundred markers.
    passage_slots: Annotated[int, Meta(ge=1, le=100)] = 16
    # The most words that those slots span.
    passage_words: Count = 100
    # The words that it reads on each side of a passage.
    context_words: Annotated[int, Meta(ge=0)] = 40
    # The most tokens in an expression.
    max_length: Count = 30
    # The number of dev passages that are scored after each epoch.
    dev_passages: Count = 300
    # The rate of dropout.
    dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    # The number of passages in a batch.
    batch_size: Count = 16
    optimiser: Literal["adam", "adadelta"] = "adam"
    learning_rate: float = 0.001
    schedule: Literal["one-cycle", "exponential"] = "one-cycle"
    clip: float = 1.0
    epochs: Count = 1
    patience: Count = 3
    checkpoint_seconds: float = 300
