"""A study: its settings, and the texts and lists that are frozen when it begins."""

import hashlib
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from regbench.errors import InputError
from regbench.language.display import Paragraphs, plain
from regbench.storage.files import read_record, write_record

VERSION = 1
HUMAN = "human"  # the original text, as a system
Scale = Literal["likert", "magnitude", "slider", "preference"]
Pairing = Literal["item", "rating"]
Count = Annotated[int, Meta(ge=1)]


class Range(NamedTuple):
    low: float
    high: float
    description: str
    whole: bool = False

    def holds(self, score: float) -> bool:
        return self.low <= score <= self.high and (not self.whole or score.is_integer())


RANGES: dict[Scale, Range] = {
    "likert": Range(1, 7, "a whole number from 1 to 7", whole=True),
    "magnitude": Range(1e-9, 1e9, "a positive number"),
    "slider": Range(1, 5, "a number from 1 to 5"),
    "preference": Range(-10, 10, "a number from -10 to 10"),
}


class Design(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    corpus: str
    scale: Scale
    systems: Annotated[list[str], Meta(min_length=2)]
    # Each criterion with the question that raters are asked.
    criteria: Annotated[dict[Annotated[str, Meta(pattern="^[a-z_]+$")], str], Meta(min_length=1)]
    lists: Count
    raters: Count  # for each list
    texts: Count | None = None
    sizes: dict[str, list[int]] = {}  # instead of `texts`: by subset, how many of size 1, 2, ...
    splits: tuple[Literal["test", "dev"], ...] = ("test",)  # a later one only when needed
    sentences: Count | None = None
    practice: Annotated[int, Meta(ge=0)] = 0
    highlight: bool = False
    seed: int = 1
    table: Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9_-]*$")] | None = None
    alpha: Annotated[float, Meta(gt=0, lt=1)] = 0.01
    pairing: Pairing = "item"
    exclusions: bool = True
    ratings: list[str] = []  # files of ratings that were gathered elsewhere


class Text(Struct, kw_only=True):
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
        return text_digest(self.paragraphs)


def text_digest(paragraphs: Paragraphs) -> str:
    return hashlib.sha256(plain(paragraphs).encode()).hexdigest()[:16]


class Study(Struct, kw_only=True):
    name: str
    design: Design
    protocol: str
    texts: dict[str, Text]
    items: list[Item]
    lists: list[list[int]]  # indices into `items`
    practice: list[Item] = []
    sample: bool = False
    licensed: bool = False

    @property
    def judgements(self) -> int:
        return len(self.items) * self.design.raters * len(self.design.criteria)

    def save(self, path: Path) -> None:
        write_record(path, "study", msgspec.to_builtins(self), VERSION)

    @classmethod
    def load(cls, path: Path) -> "Study":
        try:
            return msgspec.convert(read_record(path, "study", VERSION), cls)
        except msgspec.ValidationError as error:
            raise InputError(str(error), path) from None


class Rating(NamedTuple):
    participant: str
    list: str
    item: str
    system: str
    criterion: str
    score: float  # on the preference scale, positive is for the system and against the original
    subset: str = ""
    digest: str = ""  # of the text that was shown
    comment: str = ""
