"""The settings of `hybrid`."""

from typing import Annotated, Literal

from msgspec import Meta

from regbench.systems.ranker.settings import Part, RankerSettings

PretrainedPart = Literal["pretrained", "states", "expectations", "proposals"]


class HybridSettings(RankerSettings, frozen=True, kw_only=True):
    # A masked language model: `NAME@REVISION` on the Hugging Face hub, or a folder. By default it
    # is that of the corpus's language.
    model: str | None = None
    # The most word pieces that it reads at once.
    passage_pieces: Annotated[int, Meta(ge=1, le=350)] = 200
    # The word pieces of the text before a passage that it reads too.
    context_pieces: Annotated[int, Meta(ge=0, le=128)] = 32
    # The number of components of the model's states that the context models are given.
    components: Annotated[int, Meta(ge=1)] = 256
    form_balance: Annotated[float, Meta(ge=0, le=1)] = 0.5
    # The parts to leave out: any of `ranker`'s, the model's `states` at the mask and the label, its
    # `expectations` of words at the mask, its `proposals` of further candidates, or all that is
    # `pretrained`.
    without: tuple[Part | PretrainedPart, ...] = ()  # type: ignore[assignment]
