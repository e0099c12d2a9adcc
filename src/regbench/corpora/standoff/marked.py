"""A text whose mentions are stretches of its characters, before it is cut into words."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from regbench.corpora.chains.annotated import ENTITY_TYPES
from regbench.corpora.reading import RawFile

Stretch = tuple[int, int]  # a slice of a text

_TYPES = {
    **ENTITY_TYPES,
    **{kind.upper(): kind for kind in ENTITY_TYPES.values()},
    **{kind.upper(): kind for kind in ("abstract", "animal", "plant", "substance")},
    **dict.fromkeys(["PERS", "CHARACTER"], "person"),
    **dict.fromkeys(["LOCATION", "FACILITY"], "place"),
    "ORGANISATION": "organization",
    "VEHICLE": "object",
}
_IDENTITY = re.compile(
    r".*[ck]oref.*|ident(ity|ical)?|same(as|entity)?|equiv(alent|alence)?|alias|antecedent"
    r"|(ana|cata)(phor(a|e|ic)?)?"
)
_OTHER_RELATION = re.compile(
    r"bridg|assoc|part|whole|mero|holo|subset|superset|member|element|split|near|expletive|^no[nt]"
)


class Markable(NamedTuple):
    """A mention. It has several parts if it is discontinuous."""

    parts: tuple[Stretch, ...]
    type: str = ""
    form: str = ""
    left_out: str = ""  # why it can be no slot, where the reader already knows


class Piece(NamedTuple):
    """A token that the file gives."""

    start: int
    end: int
    tag: str = ""  # in the file's own set of tags


@dataclass
class MarkedText:
    id: str
    file: RawFile
    text: str = ""
    line: int | None = None  # where it starts, in a file of several texts
    mentions: list[Markable] = field(default_factory=list)
    links: list[tuple[int, int]] = field(default_factory=list)  # mentions of one entity, by index
    other_links: Counter[str] = field(default_factory=Counter)  # by their label
    tokens: list[Piece] = field(default_factory=list)  # none if the file does not give them
    sentence_starts: set[int] = field(default_factory=set)  # likewise
    paragraph_starts: set[int] = field(default_factory=set)
    names: list[Markable] = field(default_factory=list)  # they give their types to the mentions
    is_predicted: bool = False  # a resolver made its chains

    def is_tokenised(self) -> bool:
        """Tell by its commas and full stops whether a tokeniser has spaced the text."""
        apart, attached = (
            re.findall(rf"{before}[.,](?!\S)", self.text) for before in (r"\s", r"\S")
        )
        return len(apart) >= len(attached)

    def chains(self) -> list[int]:
        """Number each mention's chain in the order of the text, so that no label shows in it."""
        leaders = list(range(len(self.mentions)))

        def leader(index: int) -> int:
            while leaders[index] != index:
                leaders[index] = leaders[leaders[index]]
                index = leaders[index]
            return index

        for first, second in self.links:
            leaders[leader(first)] = leader(second)
        numbers: dict[int, int] = {}
        for index in sorted(range(len(leaders)), key=lambda index: self.mentions[index].parts):
            numbers.setdefault(leader(index), len(numbers) + 1)
        return [numbers[leader(index)] for index in range(len(leaders))]


def entity_type(label: str) -> str:
    """Return the type that a label stands for, if any. Another label may give the answer away."""
    return _TYPES.get(label.upper(), "")


def _letters(label: str) -> str:
    return re.sub(r"[^a-z]", "", label.lower().replace("é", "e"))


def is_other_relation(label: str) -> bool:
    """Tell whether a link's label says that its two ends are not the same entity."""
    return bool(_OTHER_RELATION.search(_letters(label)))


def is_coreference(label: str) -> bool:
    """Tell whether the name of a link, or of a layer, says that it joins mentions of one entity."""
    return bool(_IDENTITY.fullmatch(_letters(label))) and not is_other_relation(label)
