"""The one data model: a document is sentences of words and slots, in paragraphs."""

import hashlib
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr, replace

Role = Literal["subject", "object", "possessive", "other"]
Gender = Literal["male", "female", "neutral", "unknown"]
Number = Literal["singular", "plural", "unknown"]

SPLITS = ("train", "dev", "test")
BY_FORM = "form-choice"  # as a document's `scored_by`: only the choice of form is scored
IN_PASSAGES = {"resampled_by": "passage"}  # the metadata of one of a few long documents
CONSTANT = "constant"
"""The type of a value, such as a date, that has a slot but takes no part in the discourse."""


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Immutable, and checked field by field when it is read from JSON."""


class Entity(Record, frozen=True):
    """What a slot refers to. Entities of different documents are the same if their labels are."""

    # Its name, such as "Ada Venn".
    label: str
    # Its kind, such as `person`.
    type: str = "unknown"
    # `male`, `female`, `neutral` or `unknown`.
    gender: Gender = "unknown"
    # `singular`, `plural` or `unknown`.
    number: Number = "unknown"
    # A few sentences about it.
    profile: str = ""


class Word(Record, frozen=True, tag="word", tag_field="kind"):
    """A word or a punctuation mark outside the slots."""

    # The word as it is written.
    text: str
    # What follows it in the source.
    space: str = " "
    # Its Penn Treebank part of speech, where that is known.
    tag: str = ""


class Expression(Record, frozen=True):
    """One way to fill a slot."""

    # Its words.
    text: str
    # `name`, `description`, `pronoun` or `empty`.
    form: str = ""
    # What else the corpus says of it, such as its `writer` in VaREG.
    attributes: dict[str, str] = {}
    # Its words and slots, only where it embeds other slots.
    parts: "tuple[str | Reference, ...]" = ()


class Reference(Record, frozen=True, tag="slot", tag_field="kind"):
    """A slot. Systems fill the scored ones; the others are written as their entity's label."""

    # The slot's id, by which its prediction is found.
    id: str
    # A key of the document's `entities`.
    entity: str
    # `subject`, `object`, `possessive` or `other`.
    role: Role = "other"
    # What follows it in the source.
    space: str = " "
    # The answer: an `Expression` for each human version of the text. `predict` gets none.
    gold: tuple[Expression, ...] = ()
    # Whether it is a target.
    scored: bool = True
    # In GREC, the expressions to choose from.
    alternatives: tuple[Expression, ...] = ()
    # What else the corpus says of it.
    attributes: dict[str, str] = {}

    def by_writers(self) -> list[Expression]:
        """List the answers of the people who filled the slot in an experiment, not the author's."""
        return [answer for answer in self.gold if "writer" in answer.attributes]


Token = Word | Reference


class Sentence(Record, frozen=True):
    """A sentence of words and slots."""

    # Each is a `Word` or a `Reference`.
    tokens: tuple[Token, ...]
    # The number of its paragraph.
    paragraph: int = 0


class Document(Record, frozen=True):
    """A text with slots, and the entities that they refer to."""

    # Its id.
    id: str
    # Its sentences, in order.
    sentences: tuple[Sentence, ...]
    # Each `Entity`, by the key that its slots have.
    entities: dict[str, Entity]
    # Documents of one group are resampled together. By default it stands alone.
    group: str = ""
    # The part of the test set that it is in, such as `seen` or `unseen`.
    subset: str = ""
    # The text as it was written, answers included. `predict` gets none.
    text: str = ""
    # Further strings, such as its genre under `domain`.
    metadata: dict[str, str] = {}
    # In GREC, by entity, the alternatives for slots inside expressions.
    alternatives: dict[str, tuple[Expression, ...]] = {}
    # The code of its language, such as `de`.
    language: str = "en"

    def __post_init__(self) -> None:
        # Only the default object itself is left out of the JSON, and so of the exports' digests.
        force_setattr(self, "language", sys.intern(self.language))

    @property
    def group_id(self) -> str:
        return self.group or self.id

    @property
    def has_words(self) -> bool:
        """False where a corpus gives only its slots' features and forms."""
        return self.metadata.get("words") != "none"

    @property
    def asks_for_forms(self) -> bool:
        """Whether only the choice of form is scored, so that a system need not look for words."""
        return not self.has_words or "scored_by" in self.metadata

    def tokens(self) -> Iterator[Token]:
        for sentence in self.sentences:
            yield from sentence.tokens

    def targets(self) -> list[Reference]:
        """List the slots that systems fill and that are scored, in the order of the text."""
        return [token for token in self.tokens() if isinstance(token, Reference) and token.scored]

    def map_references(self, change: Callable[[Reference], Reference]) -> "Document":
        sentences = tuple(
            Sentence(
                tuple(change(t) if isinstance(t, Reference) else t for t in sentence.tokens),
                sentence.paragraph,
            )
            for sentence in self.sentences
        )
        return replace(self, sentences=sentences)

    def without_answers(self) -> "Document":
        """Return the document as a system may see it, with no answers and no original text."""
        return replace(self.map_references(lambda slot: replace(slot, gold=())), text="")

    def gold_texts(self, version: int = 0) -> dict[str, str]:
        return {slot.id: slot.gold[version].text for slot in self.targets()}

    def written(self, token: Token, texts: Mapping[str, str]) -> str:
        """Return a token's text once the targets are filled with `texts`, which is keyed by id."""
        if isinstance(token, Word):
            return token.text
        return texts[token.id] if token.scored else self.entities[token.entity].label

    def filled(self, texts: Mapping[str, str]) -> str:
        return "".join(self.written(token, texts) + token.space for token in self.tokens())


class Prediction(Record, frozen=True):
    """What a system writes in one slot."""

    # The words. They may be empty where only the form is scored.
    text: str
    # The form that the system chose. Without one, the words decide.
    form: str = ""
    # In GREC, indices into the slot's `alternatives`: its own, then those of the slots that it
    # embeds. Without them, the alternative nearest to the words is taken.
    alternative: tuple[int, ...] = ()
    # By form: `name`, `description`, `pronoun`, `demonstrative` or `empty`. One that is left out
    # has none. Only the metric `jsd` reads them.
    probabilities: dict[str, float] = {}

    def __hash__(self) -> int:
        return hash((self.text, self.form, self.alternative))


def with_stable_ids(document: Document) -> Document:
    """Give each slot an id that cannot pass to another slot when the text is corrected.

    The id holds a digest of the words and entities, so an edit that could move a slot retires
    all ids of that document. Correcting an answer keeps them.
    """
    outline = "\n".join(
        t.text if isinstance(t, Word) else f"\t{t.entity}" for t in document.tokens()
    )
    mark = hashlib.sha256(outline.encode()).hexdigest()[:6]
    numbers = iter(range(1, len(outline) + 2))
    return document.map_references(
        lambda slot: replace(slot, id=f"{document.id}:{next(numbers)}:{mark}")
    )
