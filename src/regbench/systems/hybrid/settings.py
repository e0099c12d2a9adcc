"""The settings of `hybrid`; `config.yaml` explains them."""

from typing import Annotated, Literal

from msgspec import Meta

from regbench.systems.ranker.settings import Part, RankerSettings

PretrainedPart = Literal["pretrained", "states", "expectations", "proposals"]


class HybridSettings(RankerSettings, frozen=True, kw_only=True):
    model: str | None = None  # by default, that of the corpus's language
    # With one overlong word and the two end marks, these stay within a model's 512 pieces.
    passage_pieces: Annotated[int, Meta(ge=1, le=350)] = 200
    context_pieces: Annotated[int, Meta(ge=0, le=128)] = 32
    components: Annotated[int, Meta(ge=1)] = 256
    form_balance: Annotated[float, Meta(ge=0, le=1)] = 0.5
    without: tuple[Part | PretrainedPart, ...] = ()  # type: ignore[assignment]
