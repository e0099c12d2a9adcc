"""A text with coreference, as ONF and the CoNLL formats give it, before any slot is made."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from regbench.discourse import Gender, Role, Word
from regbench.language.record import Language

# OntoNotes' types of names, and the ACE types that LitBank has.
ENTITY_TYPES = {
    **dict.fromkeys(["PERSON", "PER"], "person"),
    "ORG": "organization",
    "EVENT": "event",
    **dict.fromkeys(["GPE", "LOC", "FAC"], "place"),
    **dict.fromkeys(["DATE", "TIME"], "time"),
    **dict.fromkeys(["PRODUCT", "WORK_OF_ART", "VEH"], "object"),
}
LITBANK_FORMS = {"PROP": "name", "NOM": "description", "PRON": "pronoun"}


class Parse(NamedTuple):
    """What a corpus says of a word besides its tag, in the terms of Universal Dependencies."""

    features: dict[str, str]  # with its `Lemma`, if that is known
    head: int = -1  # in its sentence
    relation: str = ""


@dataclass(frozen=True)
class Span:
    """One mention. Indices count the words of its sentence, without traces; `end` is exclusive.

    A zero has no words. Its `start`, `end` and `head` are the word that it depends on.
    """

    chain: str
    sentence: int
    start: int
    end: int
    head: int
    role: Role
    type: str = ""  # of the entity, where the corpus says
    coordinated: bool = False
    in_genitive: bool = False  # its 's is no part of a name, whatever its role
    form: str = ""  # where the corpus says
    left_out: str = ""  # why it can be no slot, where the reader already knows

    @property
    def is_zero(self) -> bool:
        return self.start == self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass
class Annotated:
    id: str
    language: Language
    sentences: list[list[Word]] = field(default_factory=list)
    paragraphs: list[int] = field(default_factory=list)  # of each sentence
    spans: list[Span] = field(default_factory=list)
    text: str = ""
    metadata: dict[str, str] = field(default_factory=dict)
    unusable: list[tuple[str, str]] = field(default_factory=list)  # chain and reason; no span
    has_tags: bool = True
    has_syntax: bool = True  # if not, the heads and roles of its spans are still to be found
    names: dict[tuple[int, int], str] = field(default_factory=dict)  # types, for those heads
    line: int | None = None  # where it starts in its file
    counts: Counter[str] = field(default_factory=Counter)  # what else its reader has counted
    parses: dict[tuple[int, int], Parse] = field(default_factory=dict)  # by sentence and word
    genders: dict[str, Gender] = field(default_factory=dict)  # by chain, where the corpus says
    group: str = ""  # the texts of one group are in the same split

    def has_tags_throughout(self) -> bool:
        words = [word for sentence in self.sentences for word in sentence]
        return 2 * sum(bool(word.tag) for word in words) > len(words)

    def words(self, span: Span) -> list[Word]:
        return self.sentences[span.sentence][span.start : span.end]

    def head(self, span: Span) -> Word:
        return self.sentences[span.sentence][span.head]

    def parse(self, sentence: int, index: int) -> Parse:
        return self.parses.get((sentence, index)) or Parse({})

    def features(self, span: Span) -> dict[str, str]:
        """Return the features of the mention's head."""
        return self.parse(span.sentence, span.head).features

    def retag(self, span: Span, tag: str) -> None:
        """Give the mention's head another tag."""
        word = self.head(span)
        self.sentences[span.sentence][span.head] = Word(word.text, word.space, tag)


def with_possessive_endings(text: Annotated, spans: list[Span]) -> list[Span]:
    """Take a following 's into the mention: left outside, it says that the slot is no pronoun."""
    longest: dict[tuple[int, int], int] = {}
    for span in spans:
        place = (span.sentence, span.end)
        longest[place] = min(span.start, longest.get(place, span.start))

    def extended(span: Span) -> Span:
        following = text.sentences[span.sentence][span.end : span.end + 1]
        if (
            span.is_zero
            or not following
            or following[0].tag != "POS"
            or text.head(span).tag.startswith("PRP")
        ):
            return span
        is_longest = longest[span.sentence, span.end] == span.start
        return replace(span, end=span.end + 1, role="possessive") if is_longest else span

    return [extended(span) for span in spans]


def joined(words: list[Word]) -> str:
    return "".join(word.text + word.space for word in words).strip()
