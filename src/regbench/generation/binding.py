"""Whose action a verb is, and so whether an object must be a reflexive."""

from typing import Literal

from regbench.generation.syntax import NOWHERE, SUBJECTS, Node
from regbench.language.en.generation import lexicon, words

Binding = Literal["reflexive", "plain", "unsure"]


def clause_of(node: Node) -> Node:
    """Return the nearest predicate above a node."""
    for above in node.ancestors():
        if above.is_verb or above.child(*SUBJECTS) or above.relation in ("acomp", "oprd"):
            return above
    return NOWHERE


def _is_someone(node: Node) -> bool:
    if node.slot:
        return node.slot.referent.kind in ("person", "organisation", "unknown")
    if node.tag in ("PRP", "NNP"):
        return node.word != "it" and "sel" not in node.word and node.label in ("", "PERSON", "ORG")
    return lexicon.is_person(node.lemma) or node.word in ("one", "nobody", "anyone")


def _object_of(verb: Node) -> Node:
    """Return the one to whom a verb is done: its object, or the one spoken to or relied on."""
    if found := verb.child("dative", "dobj"):
        return found.child("pobj") or found
    others = (c.child("pobj") for c in verb.children if c.word in ("to", "on", "upon", "with"))
    return next(filter(_is_someone, others), NOWHERE)


def _first_verbs(verb: Node) -> list[Node]:
    """List the verbs that a second one may share its subject with, as parsers often err here."""

    def has_same_tense(other: Node) -> bool:
        tags = {other.first_verb.tag, verb.first_verb.tag}
        is_modal = "MD" in tags and tags <= {"MD", "VBD", "VBZ", "VBP"}  # it goes with any tense
        return len(tags) == 1 or is_modal or tags in ({"VBD", "VBN"}, {"VB", "VBP"})

    def is_closed(other: Node) -> bool:
        return any(node.word in (",", ")") for node in verb.tree[other.index : verb.index])

    first = verb.head
    is_aside = first.relation == "parataxis" or first.child(*SUBJECTS).tag in ("WP", "WDT")
    is_aside = (is_aside or first.relation == "relcl") and is_closed(first)
    is_small = first.relation == "ccomp" and not first.first_verb.is_finite  # had Y arrested
    if is_aside or (is_small and has_same_tense(first.head)):
        first = clause_of(first)
    elif first.relation in ("advcl", "ccomp") and is_closed(first) and not has_same_tense(first):
        # In "X left, as the rule demands, and excused", only the main clause has that tense.
        main = clause_of(first)
        is_echo = verb.child("aux") and verb.child("aux").word == main.child("aux").word
        is_lifeless = first.child(*SUBJECTS).is_noun and not _is_someone(first.child(*SUBJECTS))
        first = main if has_same_tense(main) and (is_echo or is_lifeless) else first
    # What follows "Y said that X left and" is still reported, if X can do it.
    is_reported = _is_someone(first.child(*SUBJECTS)) and first.head.lemma == "say"
    # So is what repeats its auxiliary: "Y told us that X had left and had".
    auxiliary = verb.child("aux").word
    if auxiliary and auxiliary == first.child("aux").word:
        is_reported |= auxiliary != clause_of(first).child("aux").word
    outer = [] if is_reported else [v for v in first.ancestors() if v.index < first.index]
    inner = [v for v in verb.tree[first.index + 1 : verb.index] if v.is_verb and not is_closed(v)]
    others = (v for v in outer + inner if v is not verb.head and v.child(*SUBJECTS))
    # After "X was trapped when the roof fell", the main clause can go on in any tense.
    is_free = first.relation == "advcl" and verb.first_verb.is_finite
    return [first, *(v for v in others if has_same_tense(v) or (is_free and v is first.head))]


def _is_purpose(verb: Node, noun: Node, governor: Node) -> bool:
    """Say whether it is as in "left the room to wash", and not "left the nurse to wash"."""
    kind = lexicon.kind_of(noun.lemma)
    may_act = _is_someone(noun) or lexicon.may_be_person(noun.lemma) or kind == "organisation"
    may_act |= noun.lemma in words.GROUPS_OF_PEOPLE
    is_place = kind == "place" or noun.label == "GPE" or bool(noun.slot)
    is_definite = noun.determiner.word == "the" or noun.determiner.is_owner
    is_left = governor.lemma == "leave" and (is_place or is_definite)
    is_errand = verb.lemma in words.VERBS_OF_SERVING and verb.at(2).word in ("a", "an", "some")
    is_errand &= governor.lemma == "leave" or governor.lemma not in words.VERBS_OF_URGING
    is_plan = noun.lemma in words.PLANS or noun.lemma in words.CHANCES
    return verb.at(-1).word == "to" and not (may_act or is_plan) and (is_left or is_errand)


def _doers_of_noun(noun: Node, verb: Node) -> list[Node]:
    """Find who acts in "X's habit of washing", "a nurse to wash" or "has no wish to wash"."""
    governor = clause_of(noun)
    is_need = noun.lemma in ("difficulty", "help", "trouble")  # needs help washing
    if _is_someone(noun) or (verb.tag == "VBG" and verb.head is noun and not is_need):
        return [noun]
    if _is_purpose(verb, noun, governor):
        return doers(governor)
    if other := noun.child("poss") or governor.child("dative"):
        return [other]
    is_own = not words.OF_OWN_PURPOSE.isdisjoint([noun.lemma, governor.lemma])
    is_giver = governor.lemma in words.VERBS_WITH_TWO_OBJECTS | words.VERBS_OF_URGING
    is_own |= noun.lemma in words.CHANCES and (not is_giver or bool(governor.child("auxpass")))
    return doers(governor) if is_own else [*doers(governor), NOWHERE]


def _controllers(verb: Node, preposition: Node, governor: Node) -> list[Node]:
    """Choose between the subject and the object of the verb on which one without tense depends."""
    subjects, other, last = doers(governor), _object_of(governor), verb.at(-1)
    if any(subject.word == "it" for subject in subjects):  # found it hard to forgive himself
        is_found = governor.relation == "ccomp" and governor.head.child(*SUBJECTS)
        return [is_found] if is_found else [*subjects, NOWHERE]
    if verb.first_verb.tag in ("VBD", "VBN") and verb.index < governor.index and verb.child("dobj"):
        return [verb]  # in notes, as in "Called X back, X confirms", the writer does it
    if verb.relation == "xcomp":
        if governor.lemma == "say" and not governor.child("auxpass"):  # X said to call him
            return [governor]
        if governor.lemma == "be" and subjects[0].lemma in words.OF_OWN_PURPOSE:  # X's aim is to
            return [subjects[0].child("poss")]
    elif verb.tag == "VBG" and verb.lemma in words.VERBS_OF_CAUSING and not preposition:
        return [governor] if verb.index > governor.index else subjects
    if preposition.word in ("by", "before", "after", "without"):  # kept X from falling by holding
        outer = clause_of(governor).child(*SUBJECTS) if governor.relation == "pcomp" else NOWHERE
        return [*subjects, outer] if outer else subjects
    is_adjunct = last.word != "to" and (last.word == "," or verb.child("mark"))
    is_question = governor.lemma == "ask" and verb.child("advmod").tag == "WRB"
    if (
        not 0 <= other.index < verb.index
        or is_adjunct
        or is_question
        or governor.lemma == "promise"
        or _is_purpose(verb, other, governor)
    ):
        return subjects
    if governor.lemma in words.VERBS_OF_URGING:
        may_be_purpose = governor.lemma in ("leave", "press") and not _is_someone(other)
        return [*subjects, other] if may_be_purpose else [other]
    if not _is_someone(other):  # in "foiled a plot to kill X", the parser may see a purpose
        is_doubtful = last.word == "to" and last.at(-1) is other
        is_doubtful &= words.OF_OWN_PURPOSE.isdisjoint([governor.lemma, other.lemma])
        return [*subjects, NOWHERE] if is_doubtful else subjects
    is_objects = last is other or preposition.word in ("from", "into", "of", "for")
    is_objects |= last.at(-1) is other and other.determiner.word in ("a", "no")
    return [other] if is_objects or verb.relation == "oprd" else [*subjects, other]


def _stated_subject(verb: Node) -> Node:
    """Return a verb's subject. The parser may take "son" for it in "Son of a miner, X left"."""
    nearest = verb.first_verb.past_adverbs(-1)
    is_slot = nearest.slot and not nearest.is_owner and verb.first_verb.is_finite
    if is_slot and (nearest.at(-1).word == "," or nearest.relation in SUBJECTS):
        return nearest
    return verb.child(*SUBJECTS, "expl", "csubj")


def _is_imperative(verb: Node) -> bool:
    """Say whether a verb with no subject is a request, as in "so call X" or "please see X"."""
    first = verb.first_verb
    opener = first.past_adverbs(-1)
    if opener.word == "please":
        return True
    is_opened = first.at(-1).word == "so" or opener.word == ";"
    is_opened |= opener.word == "," and not verb.head
    is_bare = verb.tag in ("VB", "VBP") and (first is verb or first.word == "do")
    return is_opened and is_bare and verb.head.tag not in ("VB", "VBP")


def doers(verb: Node) -> list[Node]:
    """List what may be the subject of a predicate, stated or understood. `NOWHERE` is anyone."""
    head, relation, last = verb.head, verb.relation, verb.at(-1)
    if last.token.mark == "closing" and verb.at(1).slot:  # "No," said X
        return [verb.at(1)]
    if subject := _stated_subject(verb):
        if subject.tag in ("WP", "WDT") and verb.first_conjunct.relation == "relcl":
            return [verb.first_conjunct.head]
        is_misattached = subject.word == "who" and subject.at(-1).word == ","
        return [subject.at(-2) if is_misattached else subject]
    if last.word in ("me", "us", "him", "them", "latter"):
        return [last]
    if _is_imperative(verb):
        return [verb]
    if not head:
        return [NOWHERE]
    if relation == "conj":
        firsts = [clause_of(head)] if head.is_noun else _first_verbs(verb)
        return [doer for first in firsts for doer in doers(first)]
    if relation.startswith("csubj"):  # being kind to herself is hard for her
        return [next((n for n in verb.tree[head.index :] if n.at(-1).word == "for"), NOWHERE)]
    preposition = head if relation == "pcomp" else NOWHERE
    governor = preposition.head or head
    if governor.is_noun or governor.tag in ("PRP", "CD"):
        return _doers_of_noun(governor, verb)
    return _controllers(verb, preposition, governor)


def _governor(node: Node) -> tuple[Node, Node]:
    """Return the word that an object belongs to, and the preposition between them, if any."""
    node = node.first_conjunct
    if node.relation in SUBJECTS:  # "let X go" and "for X to win"
        return node.head.head, node.head.child("mark")
    if node.relation != "pobj":
        return node.head, NOWHERE
    outermost = node.head.first_conjunct
    while outermost.head.relation in ("prep", "advmod") and not outermost.head.is_verb:
        outermost = outermost.head  # out of, away from
    return outermost.head, node.head


def binders(node: Node) -> tuple[list[Node], Binding]:
    """List the possible subjects of an object's clause, and say what it is if it means one."""
    governor, preposition = _governor(node)
    is_noun = governor.is_noun or governor.tag in ("PRP", "CD", "DT")
    clause = clause_of(governor) if is_noun else governor
    subjects, word = doers(clause), preposition.word
    if not preposition or (governor.lemma, word) in words.PHRASES_BEFORE_REFLEXIVES:
        return subjects, "reflexive"
    is_plain = word in words.PREPOSITIONS_OF_PLACE or node.relation in SUBJECTS  # for him to win
    is_plain |= clause.lemma in words.VERBS_OF_CARRYING and word in ("with", "about", "on")
    if is_plain or (governor.lemma, word) in words.PHRASES_BEFORE_PLAIN_PRONOUNS:
        return subjects, "plain"
    if not is_noun:
        return subjects, "reflexive"
    is_role, is_object = governor.head.word == "as", governor.relation == "dobj"
    # As in "her picture of herself" and "we see X as a risk to himself".
    if nearer := governor.child("poss") or (is_role and clause.child("dobj")):
        subjects = [nearer]
    is_own = is_role or governor.relation in ("attr", "oprd") or governor.lemma in words.LIKENESSES
    if is_own or word in ("like", "than", "but") or (is_object and word in ("for", "in", "about")):
        return subjects, "reflexive"
    is_apart = not is_object or word in ("against", "from", "of", "with")
    return subjects, "plain" if is_apart else "unsure"
