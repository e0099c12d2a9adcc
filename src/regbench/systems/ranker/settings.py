"""The ranker's settings; `config.yaml` explains them."""

from typing import Annotated, Literal

from msgspec import Meta

from regbench.systems.base import Settings

Part = Literal["memory", "rewrites", "words", "discourse"]


class RankerSettings(Settings, frozen=True, kw_only=True):
    folds: Annotated[int, Meta(ge=2)] = 4
    min_entities: int = 3
    hidden_size: int = 96
    passes: int = 6
    dropout: float = 0.25
    cue_entities: int = 6
    damping: float = 0.8
    iterations: int = 300
    depth: int = 6
    learning_rate: float = 0.12
    without: tuple[Part, ...] = ()  # for the ablation
