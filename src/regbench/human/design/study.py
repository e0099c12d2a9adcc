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

    corpus: str
    scale: ScaleName
    systems: Annotated[list[str], Meta(min_length=2)]
    # Each criterion with the question that raters are asked, unless the scale has its own measures.
    criteria: dict[Annotated[str, Meta(pattern="^[a-z_]+$")], str] = {}
    lists: Count
    raters: Count  # for each list
    texts: Count | None = None
    sizes: dict[str, list[int]] = {}  # instead of `texts`: by subset, how many of size 1, 2, ...
    splits: tuple[Literal["test", "dev"], ...] = ("test",)  # a later one only when needed
    sentences: Count | None = None
    practice: Annotated[int, Meta(ge=0)] = 0
    attention_checks: Annotated[int, Meta(ge=0, le=10)] = 0  # further pages for each rater
    highlight: bool = False
    seed: int = 1
    table: Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9_-]*$")] | None = None
    alpha: Annotated[float, Meta(gt=0, lt=1)] = 0.01
    pairing: Pairing = "item"
    exclusions: bool = True
    ratings: list[str] = []  # files of ratings that were gathered elsewhere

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
