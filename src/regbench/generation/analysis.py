"""What is known of a text before any word is chosen: its phrases, and the grammar of each slot."""

from collections.abc import Sequence
from dataclasses import dataclass

from regbench.generation.binding import Binding, binders, clause_of, doers
from regbench.generation.descriptions import described
from regbench.generation.namesakes import Namesakes
from regbench.generation.parser import Parser
from regbench.generation.phrases import Phrase, phrases_in
from regbench.generation.positions import Position, confirmed, position, verb_number
from regbench.generation.reading.prose import Sentence
from regbench.generation.reading.referents import Referent
from regbench.generation.reading.slots import Slot
from regbench.generation.syntax import NOWHERE, OBJECTS, SUBJECTS, Node, parse, stand_in, unparsed
from regbench.language.en.generation import words
from regbench.language.registry import ENGLISH

REACH = 6  # sentences before a slot that can bear on it
Trees = dict[int, list[Node]]  # by the number of each sentence


@dataclass(eq=False, slots=True)
class Gap:
    """A slot in its sentence."""

    slot: Slot
    sentence: Sentence
    node: Node  # in the parse with names
    phrase: Phrase  # in the parse with pronouns, if the two agree
    position: Position
    binding: Binding = "plain"

    @property
    def referent(self) -> Referent:
        return self.slot.referent


@dataclass
class Analysis:
    sentences: Sequence[Sentence]
    trees: list[list[Node]]  # with names in the slots
    phrases: list[list[Phrase]]  # of each sentence
    namesakes: Namesakes
    gaps: list[Gap]


def inflected(pronoun: str, case: str) -> str:
    paradigm = ENGLISH.pronouns.paradigms[pronoun]
    return getattr(paradigm, case) or paradigm.possessive


def _with_names(sentences: Sequence[Sentence], parser: Parser) -> Trees:
    """Parse the sentences that have a slot or come shortly before one."""
    with_slots = [n for n, s in enumerate(sentences) if any(token.slot for token in s.tokens)]
    near = sorted({max(number - back, 0) for number in with_slots for back in range(REACH)})
    return dict(zip(near, parse(parser, [sentences[n] for n in near]), strict=True))


def _with_pronouns(
    sentences: Sequence[Sentence], first: Trees, places: dict[Slot, Position], parser: Parser
) -> Trees:
    """Parse again each sentence in which a pronoun may stand, with the pronouns in place."""
    pronouns = {  # "her" has two cases, so the parser reads "him" and "his"
        slot: [inflected("he" if pronoun == "she" else pronoun, place.case)]
        for slot, place in places.items()
        if (pronoun := slot.referent.pronoun) and not place.fault and place.case != "independent"
    }
    numbers = [n for n, tree in first.items() if any(node.slot in pronouns for node in tree)]
    chosen = [sentences[number] for number in numbers]
    parsed = parse(parser, chosen, lambda s: pronouns.get(s) or stand_in(s), has_labels=False)
    second = dict(zip(numbers, parsed, strict=True))
    for number, tree in second.items():
        for node, named in zip(tree, first[number], strict=True):
            node.label = named.label
    return second


def _binding(gap: Gap, phrases: Sequence[Phrase]) -> Binding:
    """Say whether an object means the subject of its own clause. `phrases` are its sentence's."""
    binding = _binding_in(gap.phrase.node.tree, gap, phrases)
    # A plain pronoun in place of a reflexive means someone else, so either parse can forbid it.
    # The one with names cannot part two slots side by side, as in "told X X would win".
    is_object = gap.node.relation in (*OBJECTS, "pobj") and not gap.node.at(1).slot
    if binding == "plain" and is_object:
        return "unsure" if _binding_in(gap.node.tree, gap, phrases) == "reflexive" else binding
    return binding


def _has_other_doer(verb: Node, own: Sequence[Node], phrases: Sequence[Phrase]) -> bool:
    """Say whether someone else may act, as in "Police said X was drunk and charged X"."""
    first = verb.first_conjunct
    subjects = doers(verb) + (doers(first.head) if first.relation == "ccomp" else [])
    things = {
        p.node.index for p in phrases if p.kind in ("thing", "place") and p.pronouns == {"it"}
    }
    return any(not (s in own or described(s) in own or s.index in things) for s in subjects)


def _binding_in(tree: Sequence[Node], gap: Gap, phrases: Sequence[Phrase]) -> Binding:
    node = tree[gap.node.index]
    last, clause = node.at(-1), clause_of(node)
    own = [
        tree[p.node.index] for p in phrases if p.referent is gap.referent and p is not gap.phrase
    ]
    if gap.position.case == "reflexive":  # it only adds stress
        subjects = [last] if last in own else doers(clause_of(last))
        return "reflexive" if all(subject in own for subject in subjects) else "unsure"
    subjects, if_same = binders(node)
    are_same = [(s in own or described(s) in own) and not s.child("conj") for s in subjects]
    is_to_another = clause.lemma in words.VERBS_DONE_TO_OTHERS and node.relation in OBJECTS
    is_to_another &= not clause.child(*SUBJECTS)
    if if_same == "plain" or (is_to_another and _has_other_doer(clause, own, phrases)):
        return "plain"
    if any(are_same):
        # "Examining X, X had a rash" is about a doctor.
        is_ahead = gap.phrase.previous is None and all(s.index > node.index for s in subjects)
        is_sure = all(are_same) and not is_ahead
        is_sure &= not is_to_another or clause.relation == "conj"
        if all(is_same or not s for s, is_same in zip(subjects, are_same, strict=True)):
            is_sure |= clause.lemma in words.OFTEN_REFLEXIVE_VERBS
        return if_same if is_sure or clause.lemma in words.REFLEXIVE_VERBS else "unsure"
    is_open = NOWHERE in subjects or any(s.word == gap.referent.pronoun for s in subjects)
    return (
        "unsure"
        if is_open and any(n.index < node.index and not n.is_owner for n in own)
        else "plain"
    )


def analyse(sentences: Sequence[Sentence], parser: Parser) -> Analysis:
    """Find the phrases and each slot's grammar. Without a parser, only `role` gives a case."""
    first = _with_names(sentences, parser) if parser.pipeline else {}
    trees = [first.get(number) or unparsed(s) for number, s in enumerate(sentences)]
    nodes = {node.slot: node for tree in trees for node in tree if node.slot}
    places = {slot: position(node, "" if first else parser.note) for slot, node in nodes.items()}
    for slot, node in nodes.items():
        if not places[slot].fault and slot.referent.verb_number != "singular":
            slot.referent.verb_number = verb_number(node) or slot.referent.verb_number
    second = _with_pronouns(sentences, first, places, parser) if first else {}
    analysis = Analysis(sentences, trees, [], Namesakes(trees), [])
    latest: dict[Referent, Phrase] = {}
    for number, sentence in enumerate(sentences):
        tree = second.get(number, trees[number])
        checked = {node.slot: confirmed(places[node.slot], node) for node in tree if node.slot}
        if any(place != places[slot] for slot, place in checked.items()):
            tree = trees[number]
        analysis.phrases.append(phrases := list(phrases_in(tree, number)))
        for phrase in phrases:
            if phrase.form == "name" and not phrase.referent:
                phrase.referent = analysis.namesakes.only_bearer(phrase.text, latest)
            if phrase.referent:
                phrase.previous, latest[phrase.referent] = latest.get(phrase.referent), phrase
        for phrase in phrases:
            if own := phrase.node.slot:
                analysis.gaps.append(gap := Gap(own, sentence, nodes[own], phrase, checked[own]))
                if gap.position.case in ("object", "reflexive"):
                    gap.binding = _binding(gap, phrases)
    return analysis
