"""Nouns that only describe another phrase, as a title, an apposition or a predicate does."""

from regbench.generation.binding import doers
from regbench.generation.syntax import NOWHERE, OBJECTS, SUBJECTS, Node
from regbench.language.en.generation import lexicon, words
from regbench.language.registry import ENGLISH


def _is_plain_person(node: Node) -> bool:
    return node.is_person and not node.is_owner


def _slot_beside(noun: Node) -> Node:
    """Find the slot whose title or apposition a noun is, by word order, as parsers miss many."""
    before, after, name = noun.tree[: noun.index], noun.tree[noun.index :], noun.at(1)
    if name.word == "," and name.at(2).word in (",", ".", ";"):
        name = name.at(1)
    if _is_plain_person(name) and noun.tag != "NNS":  # but not "the man X beat"
        has_second_verb = name.at(1).is_verb and name.at(2).is_finite
        is_apart = noun.relation in OBJECTS and name.relation in SUBJECTS
        return NOWHERE if is_apart or has_second_verb or name.head.head is noun else name
    bounds = (n for n in reversed(before) if n.word == "," or n.is_verb or n.tag in ("IN", "WP"))
    start = next(bounds, NOWHERE)
    if start.word == "," and start.at(1).word in ENGLISH.determiners.indefinite:  # X, a nurse,
        end = next((n for n in after if n.word in (",", ".") or n.is_finite), NOWHERE)
        return start.at(-1) if _is_plain_person(start.at(-1)) and not end.is_finite else NOWHERE
    if start or noun.tag == "NNP" or noun.determiner.is_owner or noun.child("relcl"):
        return NOWHERE
    name = next((n for n in after if n.slot or n.is_verb), NOWHERE)
    if name.at(-1).word == ",":  # "A keen cook, X left", but not "A nurse, X said, left"
        is_aside = name.at(1).lemma in words.VERBS_OF_MIND and name.at(2).word == ","
        is_title = not is_aside and (noun.determiner.word != "the" or noun.tag == "JJS")
    else:  # Director of music X left
        is_title = name.at(-1).is_noun and not noun.determiner
    return name if is_title and _is_plain_person(name) and name.at(1).is_finite else NOWHERE


def described(node: Node) -> Node:
    """Return the phrase that this one only describes or names again, if there is one."""
    head, relation = node.head, node.relation
    if not node.slot and node.tag[:2] in ("NN", "JJ") and (slot := _slot_beside(node)):
        return slot
    if relation == "conj":  # a teacher and a poet
        is_own = (
            node.slot
            or (node.tag == "NNP" and not node.child("amod"))
            or node.child("poss")
            or node.at(-1).word == "the"
        )
        return described(head) if head.is_noun and not is_own else NOWHERE
    if relation == "appos":
        is_list = node.child("conj").determiner or node.child("conj").tag == "NNP"
        return NOWHERE if is_list and node.determiner.word not in ("a", "an") else head
    if relation in ("compound", "nmod") and head.tag == "NNP":
        return head if node.tag != "NNP" or lexicon.is_person(node.word) else NOWHERE
    if relation == "pobj" and head.word == "as" and not head.child("amod"):
        head, relation = head.head, "oprd"
    if relation == "oprd" and node.slot:  # a man named X
        noun = head.head if head.head.is_noun else head.head.child(*SUBJECTS)
        is_aside = head.tag == "VBN" and not head.child(*SUBJECTS, "dobj")
        return noun if is_aside and (noun.head or head).relation != "acl" else NOWHERE
    if relation == "oprd":
        return head if head.is_noun else head.child("dobj") or doers(head)[0]
    is_denied = head.child("neg") and node.at(-1).word == "the"  # X is not the killer
    return doers(head)[0] if relation == "attr" and not is_denied else NOWHERE
