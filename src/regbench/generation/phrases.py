"""Everyone and everything in a sentence that a pronoun could mean, in the slots or outside."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regbench.generation.descriptions import described
from regbench.generation.outside_words import (
    PERSONAL,
    PRONOUNS_OF,
    kind_of_name,
    kind_of_noun,
    name_ending_at,
)
from regbench.generation.reading.referents import Referent
from regbench.generation.syntax import MODIFIERS, OBJECTS, SUBJECTS, Node
from regbench.language.en.generation import lexicon, names, words
from regbench.language.en.generation.lexicon import Kind
from regbench.language.registry import ENGLISH


@dataclass(eq=False, slots=True)
class Phrase:
    node: Node  # its head
    text: str
    kind: Kind
    pronouns: frozenset[str]  # those that could mean it
    form: str  # name, short, description or pronoun; for a slot, once it is chosen
    referent: Referent | None = None
    number: int = 0  # of its sentence
    previous: "Phrase | None" = None  # the last mention of its referent

    @property
    def voice(self) -> int:
        """The number of its quotation, or 0 for the author's own words."""
        return self.node.token.quotation

    @property
    def role(self) -> str:
        """Subject, object, owner, oblique (after a preposition) or modifier (of a noun)."""
        node = self.node.first_conjunct
        if node.slot and node.slot.role in ("subject", "object"):
            return node.slot.role
        marks = [other.word for other in node.tree[: self.node.index]]
        is_aside = marks.count("(") > marks.count(")") and node.tree[-1].word != ")"
        if is_aside and not self.referent:
            return "modifier"
        if node.is_owner:
            return "owner"
        if node.relation in SUBJECTS:
            return "subject" if node.head.first_verb.is_finite or not node.head.head else "object"
        if node.relation == "pobj":  # "lost faith in Y" is more about Y than "a book about Y" is
            word, governor = node.head.word, node.head.head
            is_near = governor.relation == "dobj" and word in ("in", "with", "for", "to", "against")
            return "modifier" if word == "as" or (governor.is_noun and not is_near) else "oblique"
        is_modifier = node.relation in MODIFIERS and node.at(1).is_noun and node.word != "old"
        return "modifier" if is_modifier and node.at(1).word not in words.DIRECTIONS else "object"

    @property
    def is_main_subject(self) -> bool:
        return self.role == "subject" and not self.node.first_conjunct.head.first_conjunct.head

    @property
    def is_new(self) -> bool:
        """Whether "a" brings it in, so that the text may go on about it."""
        return self.node.determiner.word in ENGLISH.determiners.indefinite


def _named(node: Node, name: str, kind: Kind, referent: Referent | None = None) -> Phrase:
    pronoun = referent.pronoun if referent else None
    if not pronoun and kind in ("person", "unknown"):
        pronoun = names.usual_pronoun(name)
    pronouns = frozenset([pronoun]) if pronoun else PRONOUNS_OF[kind]
    if node.tag == "NNPS" and not referent and (node.child("det") or node.label == "NORP"):
        pronouns = pronouns - PERSONAL | {"they"}
    pronouns |= {"it"} if kind == "organisation" else set()
    return Phrase(node, name, kind, pronouns, "name", referent)


def _phrase(node: Node) -> Phrase | None:
    if node.slot:
        referent = node.slot.referent
        kind = referent.apparent_kind if referent.kind == "unknown" else referent.kind
        return _named(node, referent.name, kind, referent)
    if pronoun := ENGLISH.pronouns.nominative_of(node.token.text):
        kind = "person" if pronoun in PERSONAL else "thing"
        is_reflexive = node.word == ENGLISH.pronouns.paradigms[pronoun].reflexive
        phrase = Phrase(node, node.word, kind, frozenset([pronoun]), "pronoun")
        return None if is_reflexive else phrase
    if name := name_ending_at(node):
        found = kind_of_name(node, name)
        return _named(node, name, found) if found else None
    noun = kind_of_noun(node)
    return Phrase(node, node.token.text, *noun, "description") if noun else None


def _refers(phrase: Phrase) -> bool:
    """Say whether a phrase brings in someone of its own, unlike "no doctor" or "rank of major"."""
    node = phrase.node
    if node.slot or phrase.form == "pronoun":
        return True
    if phrase.role == "modifier" and node.relation in MODIFIERS:
        # The parser may have joined two phrases: "gave the nurse flowers".
        is_given = node.head.head.lemma in words.VERBS_WITH_TWO_OBJECTS
        is_apart = (is_given and node.head.relation in OBJECTS) or node.at(1).word == "et"
        return is_apart and bool(phrase.pronouns & PERSONAL)
    if (
        node.at(-1).is_person
        and not node.at(-1).is_owner
        and node.relation not in SUBJECTS + OBJECTS
    ):
        return phrase.form != "name"  # the rest of a slot's name, as in "X Jr."
    if node.tag == "NN" and node.at(-1).tag == "CD" and phrase.pronouns == {"it"}:
        return bool(node.determiner) or node.at(-1).word == "one"  # "40 kg" is a measure
    is_counted = node.at(-1).tag == "CD" and node.at(-1).word not in ("one", "1")
    if is_counted and phrase.form == "name" and phrase.text[0].islower() and " " not in phrase.text:
        return False  # and so is "35 mmHg"
    named = node.head.child("attr")
    if node.relation == "nsubj" and phrase.form == "description" and phrase.kind == "person":
        is_thing = named.slot and named.slot.referent.kind in ("thing", "place")
        if is_thing and not (named.is_owner or node.head.child("neg")):
            return False  # "the culprit is X", where X is a drug
    if node.determiner.word in ("no", "any", "every") or node.word in (
        "everyone",
        "everybody",
        "nobody",
        "anyone",
        "anybody",
    ):
        return False
    first = node.preposition.head if node.preposition.head.word == "one" else node.first_conjunct
    is_predicate = first.relation == "attr" and first.head.child(*SUBJECTS).word != "it"
    is_predicate &= not first.head.child("expl") and first.determiner.word != "the"
    is_bare = phrase.kind == "person" and node.tag == "NN" and not node.determiner
    is_role = node.preposition.word == "as" and node.determiner.word != "the"
    is_role |= is_bare and node.preposition.word in ("of", "for")
    return (phrase.form == "name" and not first.determiner) or not (is_role or is_predicate)


def _may_be_one(phrase: Phrase, other: Phrase) -> bool:
    """Say whether two phrases can be one entity. Two names are two, unless one is a title."""

    def is_name(candidate: Phrase) -> bool:
        node = candidate.node
        is_title = lexicon.is_person(node.word) and not lexicon.is_surname(node.word)
        return candidate.form == "name" and not (
            is_title or node.child("det", "amod") or node.label == "NORP"
        )

    is_predicate = other.referent is not None and phrase.node.relation != "appos"
    is_alike = is_predicate or bool(phrase.pronouns & other.pronouns)
    return (
        is_alike and not (is_name(phrase) and is_name(other)) and other.text not in ("it", "they")
    )


def phrases_in(tree: Sequence[Node], number: int) -> Iterator[Phrase]:
    """Yield the phrases of a sentence in their order, each description merged with its bearer."""
    if tree[0].word in words.GREETINGS and not any(node.is_verb for node in tree):
        tree = [node for node in tree if node.slot]  # the reader of a letter is "you"
    found = {node: phrase for node in tree if (phrase := _phrase(node))}
    for node, phrase in found.items():
        bearer = described(node)
        other = found.get(bearer)
        is_merged = other is not None and _may_be_one(phrase, other)
        if other and is_merged and node.slot and not bearer.slot:
            # "The tenant, X," keeps its place in the clause, but it is X that names the entity.
            other.referent, other.form = phrase.referent, "description"
        elif other and is_merged and not other.referent:
            other.pronouns &= phrase.pronouns
        if node.relation == "conj" and phrase.kind != "thing":
            phrase.pronouns |= {"they"}
        phrase.number = number
        is_speaker = bearer.word in ENGLISH.pronouns.other_persons
        if node.slot or (not (is_merged or is_speaker) and _refers(phrase)):
            yield phrase
