"""A study: its settings, and the texts and lists that are frozen when it begins."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from regbench.errors import InputError
from regbench.language.display import Paragraphs, plain
from regbench.storage.files import read_record, write_record

VERSION = 2
HUMAN = "human"  # the original text, as a system
ScaleName = Literal["likert", "magnitude", "slider", "preference", "reading"]  # see `scales`
Pairing = Literal["item", "rating"]
Key = TypeVar("Key", bound=Hashable)
Count = Annotated[int, Meta(ge=1)]


class Design(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A study's settings, as the config gives them."""

    # The corpus whose texts are drawn.
    corpus: str
    # What a rater does with each text.
    scale: ScaleName
    # The systems that are compared. `human` is the same text with the corpus's own expressions.
    systems: Annotated[list[str], Meta(min_length=2)]
    # Each criterion, with the question that raters are asked. The scale `reading` has none.
    criteria: dict[Annotated[str, Meta(pattern="^[a-z_]+$")], str] = {}
    # The number of lists, which is at least that of the systems. Each rater gets one list.
    lists: Count
    # The number of raters for each list.
    raters: Count
    # The number of texts.
    texts: Count | None = None
    # Instead of `texts`, for each subset, how many entries to draw with 1, 2 and more triples.
    sizes: dict[str, list[int]] = {}
    # The splits to draw from. A later one is used only when the earlier ones run out.
    splits: tuple[Literal["test", "dev"], ...] = ("test",)
    # Cuts each text to so many sentences.
    sentences: Count | None = None
    # The number of texts that come first and do not count.
    practice: Annotated[int, Meta(ge=0)] = 0
    # The number of further pages that ask each rater for a certain answer. A rater who fails two,
    # or the only one, is left out.
    attention_checks: Annotated[int, Meta(ge=0, le=10)] = 0
    # Whether the references are marked, with `_` where one is left out.
    highlight: bool = False
    # The seed that draws the texts and deals the lists.
    seed: int = 1
    # The name of its table under `results/tables/`.
    table: Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9_-]*$")] | None = None
    # The level of its significance tests.
    alpha: Annotated[float, Meta(gt=0, lt=1)] = 0.01
    # What the Wilcoxon test pairs. `item` pairs a text's mean ratings under the two systems.
    # `rating` pairs its single ratings in the order of the raters' ids, as Castro Ferreira et al.
    # (2018) did, so the letters depend on that order.
    pairing: Pairing = "item"
    # Whether the exclusion rules and the attention checks leave anything out.
    exclusions: bool = True
    # CSV or MTurk batch files of ratings that were gathered elsewhere.
    ratings: list[str] = []

    @property
    def text_count(self) -> int:
        return self.texts or sum(sum(counts) for counts in self.sizes.values())

    def analysed_as(self, now: "Design") -> "Design":
        """Return this frozen design with the settings of the analysis that the config has now."""
        return replace(self, alpha=now.alpha, pairing=now.pairing, exclusions=now.exclusions)


class Text(Struct, kw_only=True):
    """A document that was drawn for a study, with the corpus's own references."""

    id: str
    split: str
    subset: str
    title: str
    triples: list[list[str]]
    original: Paragraphs


class Item(Struct, kw_only=True):
    """One text as one system filled it."""

    text: str
    system: str
    paragraphs: Paragraphs
    counts: dict[str, float] = {}  # for the automatic metrics of exactly what is shown

    @property
    def digest(self) -> str:
        return hashlib.sha256(plain(self.paragraphs).encode()).hexdigest()[:16]


class Study(Struct, kw_only=True):
    """The texts and lists that were drawn for a design."""

    name: str
    design: Design
    protocol: str
    texts: dict[str, Text]
    items: list[Item]
    lists: list[list[int]]  # indices into `items`
    practice: list[Item] = []
    sample: bool = False
    licensed: bool = False
    # False in format version 1, whose studies may be under way with the default consent text.
    needs_consent_text: bool = False

    @property
    def judgements(self) -> int:
        return len(self.items) * self.design.raters * max(len(self.design.criteria), 1)

    def save(self, path: Path) -> None:
        write_record(path, "study", msgspec.to_builtins(self), VERSION)

    @classmethod
    def load(cls, path: Path) -> "Study":
        try:
            return msgspec.convert(read_record(path, "study", VERSION), cls)
        except msgspec.ValidationError as error:
            raise InputError(str(error), path) from None


class Rating(NamedTuple):
    """One rater's score for one item on one criterion."""

    participant: str
    list: str
    item: str
    system: str
    criterion: str
    score: float  # on the preference scale, positive is for the system and against the original
    subset: str = ""
    digest: str = ""  # of the text that was shown
    comment: str = ""


def grouped(ratings: Iterable[Rating], key: Callable[[Rating], Key]) -> dict[Key, list[Rating]]:
    """Group ratings by a key, in the order in which the keys first occur."""
    groups: defaultdict[Key, list[Rating]] = defaultdict(list)
    for rating in ratings:
        groups[key(rating)].append(rating)
    return dict(groups)
