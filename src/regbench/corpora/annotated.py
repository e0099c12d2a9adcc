"""A text with coreference, as ONF and CoNLL-U both give it, before any slot is made."""

from dataclasses import dataclass, field

from regbench.discourse import Role, Word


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

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass
class Annotated:
    id: str
    sentences: list[list[Word]] = field(default_factory=list)
    paragraphs: list[int] = field(default_factory=list)  # of each sentence
    spans: list[Span] = field(default_factory=list)
    text: str = ""
    metadata: dict[str, str] = field(default_factory=dict)

    def words(self, span: Span) -> list[Word]:
        return self.sentences[span.sentence][span.start : span.end]

    def head(self, span: Span) -> Word:
        return self.sentences[span.sentence][span.head]


def joined(words: list[Word]) -> str:
    return "".join(word.text + word.space for word in words).strip()
