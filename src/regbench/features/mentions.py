"""Each slot in its discourse: status, recency, competition and position."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from regbench.discourse import CONSTANT, Document, Entity, Expression, Reference, Role, Token
from regbench.language.record import Language
from regbench.language.registry import language_of


@dataclass(eq=False, slots=True)
class Mention:
    """A slot in its discourse, which is what a feature function is given."""

    document: Document  # its text, without the answers
    reference: Reference  # the slot
    entity: Entity  # what it refers to
    paragraph: int  # the number of its paragraph, from 0
    sentence: int  # the number of its sentence, from 0
    index: int  # its place in its sentence, from 0
    position: int  # its place in the document, where a slot counts as one word
    rank: int  # its place among the document's mentions, from 0
    ordinal: int  # its place among its entity's mentions, from 0
    antecedent: "Mention | None"  # the last mention of the same entity, or None
    previous: "Mention | None"  # the last mention of any entity, or None
    chain_length: int = 0  # the number of its entity's mentions in the document

    def __repr__(self) -> str:
        return f"Mention({self.reference.id})"

    @property
    def language(self) -> Language:
        return language_of(self.document)

    @property
    def role(self) -> Role:
        """Its grammatical role: subject, object, possessive or other."""
        return self.reference.role

    @property
    def tokens(self) -> tuple[Token, ...]:
        """The words and slots of its sentence, among which it has the place `index`."""
        return self.document.sentences[self.sentence].tokens

    @property
    def case(self) -> str:
        """The case that a name in this slot must have, where the corpus or a parser says."""
        return self.reference.attributes.get("case", "")

    @property
    def is_genitive(self) -> bool:
        """Say whether a name in this slot must bring its own possessive ending."""
        return self.case == "genitive"

    @property
    def gold(self) -> Expression:
        if not self.reference.gold:
            raise AttributeError("the answers are hidden from features and from `predict`")
        return self.reference.gold[0]

    @property
    def is_first(self) -> bool:
        """Say whether the entity is new. A corpus may know of an earlier mention, though."""
        return self.antecedent is None and self.reference.attributes.get("status") != "old"

    @property
    def word_distance(self) -> int | None:
        """The words from the antecedent to the slot, or None if there is none."""
        if self.antecedent is None:
            return None
        stated = self.reference.attributes.get("word_distance")  # by a corpus without words
        return int(stated) if stated else self.position - self.antecedent.position

    @property
    def sentence_distance(self) -> int | None:
        """The same in sentences, so 0 within one sentence."""
        return self.sentence - self.antecedent.sentence if self.antecedent else None

    @property
    def paragraph_distance(self) -> int | None:
        """The same in paragraphs."""
        return self.paragraph - self.antecedent.paragraph if self.antecedent else None

    @property
    def has_intervening(self) -> bool:
        """Say whether another entity was mentioned since the antecedent."""
        return self.antecedent is not None and self.antecedent is not self.previous

    @property
    def place_in_chain(self) -> str:
        """Which of its entity's mentions it is: first, second, middle or last."""
        if self.ordinal < 2:
            return ("first", "second")[self.ordinal]
        return "last" if self.ordinal == self.chain_length - 1 else "middle"

    def preceding(self, sentences: int) -> list["Mention"]:
        """List the earlier mentions, nearest first, back to `sentences` sentences ago."""
        earlier, mention = [], self.previous
        while mention is not None and mention.sentence >= self.sentence - sentences:
            earlier.append(mention)
            mention = mention.previous
        return earlier


def mentions(document: Document) -> list[Mention]:
    """List every slot in reading order, except those of constants."""
    ordered: list[Mention] = []
    last: dict[str, Mention] = {}
    counts: Counter[str] = Counter()
    offset = 0
    for number, sentence in enumerate(document.sentences):
        for index, token in enumerate(sentence.tokens):
            if not isinstance(token, Reference):
                continue
            entity = document.entities[token.entity]
            if entity.type == CONSTANT and not token.scored:
                continue
            last[token.entity] = Mention(
                document=document,
                reference=token,
                entity=entity,
                paragraph=sentence.paragraph,
                sentence=number,
                index=index,
                position=offset + index,
                rank=len(ordered),
                ordinal=counts[token.entity],
                antecedent=last.get(token.entity),
                previous=ordered[-1] if ordered else None,
            )
            ordered.append(last[token.entity])
            counts[token.entity] += 1
        offset += len(sentence.tokens)
    for mention in ordered:
        mention.chain_length = counts[mention.reference.entity]
    return ordered


def targets(documents: Iterable[Document]) -> list[Mention]:
    """List the scored slots of all the documents."""
    return [m for document in documents for m in mentions(document) if m.reference.scored]


def short_runs(
    slots: Iterable[Mention], most_slots: int, most_words: int
) -> Iterator[list[Mention]]:
    """Cut a document's slots into runs, which are limited in their slots and their words."""
    run: list[Mention] = []
    for slot in slots:
        is_far = run and slot.position - run[0].position >= most_words
        if is_far or len(run) == most_slots:
            yield run
            run = []
        run.append(slot)
    if run:
        yield run
