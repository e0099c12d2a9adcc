"""The settings of `plm`; `config.yaml` explains them."""

from typing import Annotated, Literal

from msgspec import Meta

from regbench.systems.neural.settings import Count, Schedule


class PlmSettings(Schedule, frozen=True, kw_only=True):
    model: str | None = None  # by default, that of the corpus's language
    passage_slots: Annotated[int, Meta(ge=1, le=100)] = 16  # T5 has a hundred markers
    passage_words: Count = 100
    context_words: Annotated[int, Meta(ge=0)] = 40
    max_length: Count = 30
    dev_passages: Count = 300
    dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    batch_size: Count = 16
    optimiser: Literal["adam", "adadelta"] = "adam"
    learning_rate: float = 0.001
    schedule: Literal["one-cycle", "exponential"] = "one-cycle"
    clip: float = 1.0
    epochs: Count = 1
    patience: Count = 3
    checkpoint_seconds: float = 300
