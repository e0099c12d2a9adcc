"""The ranker's settings."""

from typing import Annotated, Literal

from msgspec import Meta

from regbench.features.added import Source
from regbench.systems.base import Settings

Part = Literal["memory", "rewrites", "words", "discourse"]


class RankerSettings(Settings, frozen=True, kw_only=True):
    # Its training features are computed out of fold, in so many folds. If the corpus has twice as
    # many domains, each fold also goes without some.
    folds: Annotated[int, Meta(ge=2)] = 4
    # A rewrite of the label is learned when so many entities show it.
    min_entities: int = 3
    # The number of context models, whose probabilities are averaged.
    context_models: Annotated[int, Meta(ge=1)] = 3
    # The hidden units of each context model.
    hidden_size: int = 96
    # How often a context model goes through the training set.
    passes: int = 6
    # The context models' rate of dropout.
    dropout: float = 0.25
    # A context model uses a cue that so many entities have.
    cue_entities: int = 6
    # A reference is weighed by its entity's frequency to the power of minus this.
    damping: float = 0.8
    # The number of CatBoost's trees.
    iterations: Annotated[int, Meta(ge=1)] = 300
    # The depth of each tree.
    depth: Annotated[int, Meta(ge=0, le=16)] = 6
    # CatBoost's learning rate.
    learning_rate: Annotated[float, Meta(gt=0)] = 0.12
    # How far rare forms are favoured where only forms are scored, which raises form F1 at some cost
    # in accuracy.
    form_balance: Annotated[float, Meta(ge=0, le=1)] = 0.25
    # In a variant, further features, each as `FILE.py:function`. The function takes a
    # `regbench.Mention`, and returns a string, a number, a bool or None.
    add_features: tuple[Source, ...] = ()
    # The parts to leave out: `memory` of what training wrote for each entity, `rewrites` of the
    # label, the neighbouring `words`, and the `discourse` features of earlier mentions.
    without: tuple[Part, ...] = ()
