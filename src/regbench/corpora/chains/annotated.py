"""A text with coreference, as ONF and the CoNLL formats give it, before any slot is made."""

from collections import Counter
from dataclasses import dataclass, field, replace

from regbench.discourse import Role, Word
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


@dataclass(frozen=True)
class Span:
    """One mention. Indices count the words of its sentence, without traces; `end` is exclusive."""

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

    def has_tags_throughout(self) -> bool:
        words = [word for sentence in self.sentences for word in sentence]
        return 2 * sum(bool(word.tag) for word in words) > len(words)

    def words(self, span: Span) -> list[Word]:
        return self.sentences[span.sentence][span.start : span.end]

    def head(self, span: Span) -> Word:
        return self.sentences[span.sentence][span.head]


def with_possessive_endings(text: Annotated, spans: list[Span]) -> list[Span]:
    """Take a following 's into the mention: left outside, it says that the slot is no pronoun."""
    longest: dict[tuple[int, int], int] = {}
    for span in spans:
        place = (span.sentence, span.end)
        longest[place] = min(span.start, longest.get(place, span.start))

    def extended(span: Span) -> Span:
        following = text.sentences[span.sentence][span.end : span.end + 1]
        if not following or following[0].tag != "POS" or text.head(span).tag.startswith("PRP"):
            return span
        is_longest = longest[span.sentence, span.end] == span.start
        return replace(span, end=span.end + 1, role="possessive") if is_longest else span

    return [extended(span) for span in spans]


def joined(words: list[Word]) -> str:
    return "".join(word.text + word.space for word in words).strip()
