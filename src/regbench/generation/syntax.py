"""A sentence as a tree of dependencies, with a plain name or a pronoun in each of its slots."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from regbench.generation.parser import Parser
from regbench.generation.reading.prose import Sentence, Token
from regbench.generation.reading.slots import Slot
from regbench.language.en.generation import words
from regbench.language.registry import ENGLISH

SUBJECTS = ("nsubj", "nsubjpass")
OBJECTS = ("dobj", "dative")
MODIFIERS = ("compound", "nmod", "amod")
_BATCH = 128  # sentences
_PLAIN_MARKS = {"\u2014": "--", "\u2013": "--", "\u2026": "..."}


@dataclass(eq=False, slots=True)
class Node:
    """A token in one parse. Tags are the Penn Treebank's, and relations are spaCy's.

    Where there is no such node, a method returns `NOWHERE`, which is false and has no word or tag.
    """

    token: Token
    tree: "Sequence[Node]" = field(repr=False)
    index: int
    word: str = ""  # in lower case; empty for a slot, as the lemma is
    tag: str = ""
    lemma: str = ""
    relation: str = ""
    label: str = ""  # the kind of name that it is part of, such as PERSON
    is_known: bool = True  # whether the parser's dictionary has it
    is_contracted: bool = False  # whether the 's of a slot was taken for "is" or "has"
    head_index: int = -1
    children: "list[Node]" = field(default_factory=list, repr=False)

    def __bool__(self) -> bool:
        return self is not NOWHERE

    def at(self, offset: int) -> "Node":
        place = self.index + offset
        return self.tree[place] if 0 <= place < len(self.tree) else NOWHERE

    def past_adverbs(self, step: int) -> "Node":
        """Return the nearest node before (-1) or after (1) this one that is no adverb."""
        node = self.at(step)
        while node.tag.startswith("RB") or (node.relation == "advmod" and node.tag != "WRB"):
            node = node.at(step)
        return node

    @property
    def head(self) -> "Node":
        return self.tree[self.head_index] if self.head_index >= 0 else NOWHERE

    def child(self, *relations: str) -> "Node":
        return next((child for child in self.children if child.relation in relations), NOWHERE)

    def ancestors(self) -> "Iterator[Node]":
        node = self.head
        while node:
            yield node
            node = node.head

    @property
    def first_conjunct(self) -> "Node":
        """The node that has the relation of a whole coordination or apposition."""
        return self.head.first_conjunct if self.relation in ("conj", "appos") else self

    @property
    def preposition(self) -> "Node":
        first = self.first_conjunct
        return first.head if first.relation == "pobj" else NOWHERE

    @property
    def determiner(self) -> "Node":
        """The article or the owner before a noun, whether or not the parser has attached it."""
        node = self.at(-1)
        while not node.slot and node.tag in ("JJ", "JJS", "NN", "CD", "HYPH"):
            node = node.at(-1)
        is_found = node.tag == "DT" or node.is_owner
        return self.child("det", "poss") or (node if is_found else NOWHERE)

    @property
    def slot(self) -> Slot | None:
        return self.token.slot

    def has_referent_of(self, other: "Node") -> bool:
        return bool(self.slot and other.slot and self.slot.referent is other.slot.referent)

    @property
    def is_person(self) -> bool:
        """Whether it is the slot of a person."""
        return bool(self.slot and self.slot.referent.kind == "person")

    @property
    def is_owner(self) -> bool:
        if self.slot:
            return bool(self.slot.ending) or self.slot.role == "possessive"
        return self.tag in ("PRP$", "POS") or self.relation == "poss"

    @property
    def is_preposition(self) -> bool:
        return self.tag in ("IN", "TO") and self.word not in words.CONJUNCTIONS

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB") or self.tag == "MD"

    @property
    def is_finite(self) -> bool:
        return self.tag in ("VBZ", "VBD", "VBP", "MD")

    @property
    def first_verb(self) -> "Node":
        """The word of a verb phrase that would show its tense."""
        return self.child("aux", "auxpass") or self


NOWHERE = Node(Token(""), (), -1)


def stand_in(slot: Slot) -> list[str]:
    """Return the words that the parser reads in place of a slot's name."""
    name = words.STAND_INS["plural" if slot.referent.is_plural else slot.referent.kind]
    return [name, "'s"] if slot.ending or slot.role == "possessive" else [name]


def _shown(token: Token) -> str:
    if token.mark:
        return "'" if token.mark == "genitive" else '"'
    return _PLAIN_MARKS.get(token.text, token.text)


def _tree(sentence: Sentence, places: list[int], parsed: Any, parser: Parser) -> list[Node]:
    """Build the nodes. `places` has the token of each parsed word, as a slot may have two."""
    tree: list[Node] = []
    for place, word in zip(places, parsed, strict=True):
        if place < len(tree):
            tree[place].is_contracted = word.tag_ == "VBZ"
            continue
        token, head = sentence.tokens[place], word.head.i
        text, lemma = ("", "") if token.slot else (token.text.lower(), word.lemma_.lower())
        node = Node(token, tree, place, text, word.tag_, lemma, word.dep_)
        node.is_known = lemma in parser.dictionary or text in ENGLISH.tags
        # A word that hangs on the 's of a slot gets no head, so that no cycle can arise.
        if head != word.i and not (head and places[head - 1] == places[head]):
            node.head_index = places[head]
        tree.append(node)
    for node in tree:
        if node.head:
            node.head.children.append(node)
    return tree


def _may_need_label(node: Node) -> bool:
    """Say whether a word may be a name, or a date before a slot. Labels are slow to find."""
    if node.slot:
        return False
    is_capital = node.token.text != node.word and node.word not in ENGLISH.tags
    is_before_slot = node.at(1).slot and (node.is_noun or node.tag == "CD")
    return bool(is_capital or node.tag.startswith("NNP") or is_before_slot)


def parse(
    parser: Parser,
    sentences: Sequence[Sentence],
    filling: Callable[[Slot], list[str]] = stand_in,
    has_labels: bool = True,
) -> list[list[Node]]:
    """Parse each sentence, with the words that `filling` gives in its slots."""
    from spacy.tokens import Doc
    from spacy.util import minibatch

    def as_doc(parts: list[list[str]]) -> Any:
        shown = [word for part in parts for word in part]
        # Only after an abbreviation may the parser find that another sentence begins.
        starts = [True, *(None if word.endswith(".") else False for word in shown[:-1])]
        return Doc(parser.pipeline.vocab, shown, sent_starts=starts)

    texts = [[filling(t.slot) if t.slot else [_shown(t)] for t in s.tokens] for s in sentences]
    has_labels &= parser.pipeline.has_pipe("ner")
    trees = []
    for batch in minibatch(zip(sentences, texts, strict=True), _BATCH):
        docs = (as_doc(parts) for _, parts in batch)
        docs = parser.pipeline.pipe(docs, batch_size=_BATCH, disable=["ner"])
        to_label = []
        for (sentence, parts), doc in zip(batch, docs, strict=True):
            places = [place for place, part in enumerate(parts) for _ in part]
            trees.append(tree := _tree(sentence, places, doc, parser))
            if has_labels and any(map(_may_need_label, tree)):
                to_label.append((doc, [tree[place] for place in places]))
        if to_label:
            labelled = parser.pipeline.get_pipe("ner").pipe(doc for doc, _ in to_label)
            for doc, (_, nodes) in zip(labelled, to_label, strict=True):
                for node, word in zip(nodes, doc, strict=True):
                    node.label = word.ent_type_
    return trees


def unparsed(sentence: Sentence) -> list[Node]:
    """Stand in for a parse: there are no relations, and all but function words are nouns."""
    tree: list[Node] = []
    for index, token in enumerate(sentence.tokens):
        word, first = "" if token.slot else token.text.lower(), token.text[0]
        tag = "NNP" if token.slot or first.isupper() else "NN" if first.isalpha() else "."
        tree.append(Node(token, tree, index, word, ENGLISH.tags.get(word, tag), word))
    return tree
