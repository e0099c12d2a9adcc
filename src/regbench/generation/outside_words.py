"""What a name or a noun outside the slots stands for. In doubt, it may be a person.

No list has every word for a person, so what a phrase does in its clause counts as well.
"""

from regbench.generation.syntax import NOWHERE, OBJECTS, SUBJECTS, Node
from regbench.language.en.generation import lexicon, names, words
from regbench.language.en.generation.lexicon import Kind
from regbench.language.registry import ENGLISH

PERSONAL = frozenset(p.subject for p in ENGLISH.pronouns.third_person if p.is_gendered)
PRONOUNS_OF: dict[Kind, frozenset[str]] = {
    "person": PERSONAL,
    "organisation": frozenset(["it", "they"]),
    "place": frozenset(["it"]),
    "thing": frozenset(["it"]),
    "unknown": PERSONAL | {"it"},
}
_LABELS: dict[str, Kind] = {
    "PERSON": "person",
    "ORG": "organisation",
    **dict.fromkeys(["GPE", "LOC", "FAC"], "place"),
    **dict.fromkeys(["WORK_OF_ART", "EVENT", "LAW", "PRODUCT", "LANGUAGE", "NORP"], "thing"),
}
_SINGLING_OUT = ("one", "another", "each", "either", "neither")
_AGENT_ENDINGS = ("er", "or", "ist", "ian", "ee", "man", "person")


def _is_in_name(node: Node) -> bool:
    is_proper = node.tag.startswith("NNP") or (node.index > 0 and node.is_noun)
    return not node.slot and ((is_proper and node.token.text != node.word) or node.word[:1] == "@")


def _next_in_name(node: Node, step: int) -> Node:
    other = node.at(step)
    while other.token.text in words.PARTICLES | {"&"} or (
        other.word == "-" and not other.token.space
    ):
        other = other.at(step)
    is_day = any(word.word.endswith("day") and word.word in words.TIMES for word in (node, other))
    return other if _is_in_name(other) and not is_day else NOWHERE


def name_ending_at(node: Node) -> str:
    """Return the words of the name whose last word this is, or nothing."""
    if not _is_in_name(node) or _next_in_name(node, 1):
        return ""
    first = node
    while earlier := _next_in_name(first, -1):
        first = earlier
    run = (word.token for word in node.tree[first.index : node.index + 1])
    return "".join(token.text + " " * bool(token.space) for token in run).strip()


def _acts_as_person(node: Node) -> bool:
    """Say whether a phrase does, or undergoes, what only people do."""
    first, preposition = node.first_conjunct, node.preposition
    if node.child("relcl").child(*SUBJECTS).word == "who":
        return True
    if first.relation == "nsubj":
        return first.head.lemma in words.VERBS_OF_PEOPLE
    if preposition.word == "by":
        return preposition.head.lemma in words.VERBS_OF_PEOPLE | words.VERBS_DONE_TO_PEOPLE
    verb = preposition.at(-1) if preposition.word in ("to", "with") else first.head
    is_object = first.relation in (*OBJECTS, "nsubjpass") or verb is preposition.at(-1)
    return is_object and verb.lemma in words.VERBS_DONE_TO_PEOPLE


def kind_of_name(node: Node, name: str) -> Kind | None:
    """Weigh a name's own words, the parser's label and its place. A date has no kind."""
    kind, label = names.kind_of_name(name), _LABELS.get(node.label, "unknown")
    preposition, is_acting = node.preposition, _acts_as_person(node)
    if node.word.rstrip(".") in words.TIMES or node.label in ("DATE", "TIME"):
        is_involved = is_acting or node.relation in (*SUBJECTS, *OBJECTS)
        is_involved &= "CD" not in (node.at(-1).tag, node.at(1).tag)
        return "person" if is_involved and lexicon.is_given_name(name) else None  # spoke to May
    noun = node.head if node.relation == "appos" else node.child("appos")  # the film Jules
    if noun.tag == "NN" and noun.lemma in words.THINGS and not is_acting:
        return "thing"
    is_numbered = node.word in words.TITLES and node.at(1).tag == "CD"  # PC 4471
    if is_numbered or node.at(1).word == "et" or " et al" in name:
        return "person"
    if {node.child("det").word, node.at(-1).word} & ENGLISH.determiners.articles:
        is_met = name.isupper() and (is_acting or node.head.lemma == "see")  # saw the SHO
        is_national = node.word in lexicon.listed("nationalities") and preposition.word != "in"
        if lexicon.is_person(node.word) or is_national or is_met:
            return "person"
        kind = lexicon.kind_of(node.word) if kind == "unknown" else kind  # the Church
        if kind == label == "person" or (kind == "unknown" and is_acting):
            return kind
        return next((k for k in (kind, label) if k not in ("person", "unknown")), "thing")
    if preposition.word in ("in", "at", "near", "across", "throughout"):
        before = (preposition.head.lemma, preposition.at(-1).lemma)
        is_acting = not words.BEFORE_PEOPLE_WITH_IN_OR_AT.isdisjoint(before)
        if not is_acting and (kind != "person" or label == "place"):
            return "place" if kind in ("person", "unknown") else kind
    if is_acting and kind != "person" and names.without_legal_form(name) == name:
        return "unknown"
    if node.label in ("NORP", "LANGUAGE") or (
        label == "place" and preposition.word in ("to", "from", "of", "for")
    ):
        return label
    if kind != "unknown":
        return "unknown" if label == "person" != kind and " " not in name else kind
    is_word = node.is_known and not lexicon.is_surname(node.word)
    if label != "person" and (is_word or (" " in name and label != "unknown")):
        return "thing" if label == "unknown" else label
    return "unknown"


def _is_person_without_noun(node: Node) -> bool:
    """Say whether it is as in "the accused", "a 34-year-old" or "one is in prison"."""
    following, is_head = node.at(1), node.relation in (*SUBJECTS, *OBJECTS, "pobj")
    if node.word == "old" and node.at(-2).word == "year":
        return following.tag not in ("NN", "JJ", "VBN", "NNP")
    if node.word in _SINGLING_OUT:
        has_verb = node.relation in SUBJECTS and following.is_verb and following.tag != "MD"
        return is_head and (has_verb or node.at(2).word == "them" or _acts_as_person(node))
    is_listed = node.word in words.ADJECTIVES_FOR_PEOPLE or lexicon.may_be_person(node.word)
    is_head |= following.is_finite or following.tag == "." or following.word in words.DIRECTIONS
    return node.word == "whoever" or (is_listed and is_head and bool(node.determiner))


def _may_be_person(node: Node) -> bool:
    """Say whether a noun that is not known as a person's may stand for one here."""
    noun, relation = node.lemma, node.first_conjunct.relation
    if (node.at(-1).word, noun) in words.PHRASES_FOR_PEOPLE:
        return True
    if noun in words.NOT_PEOPLE or lexicon.kind_of(noun) in ("organisation", "place"):
        return False
    is_lifeless = relation in SUBJECTS and node.first_conjunct.head.lemma in words.VERBS_OF_THINGS
    if (
        _acts_as_person(node)
        or not node.determiner
        or (is_lifeless and not node.head.child("dobj"))
    ):
        return _acts_as_person(node)
    is_numbered = noun == "number" and node.at(1).tag == "CD"
    if (
        noun in words.OFTEN_PEOPLE
        or is_numbered
        or (not node.is_known and noun.endswith(_AGENT_ENDINGS))
    ):
        return True
    is_actor = (relation == "nsubj" and node.head.lemma != "be") or node.head.relation == "agent"
    is_doubtful = lexicon.may_be_person(noun) or not node.is_known
    return is_actor and (is_doubtful or noun in words.PEOPLE_IF_THEY_ACT)


def kind_of_noun(node: Node) -> tuple[Kind, frozenset[str]] | None:
    """Return the kind of a common noun, and the pronouns that could mean it."""
    noun = node.lemma
    if not node.is_noun or node.word in (*_SINGLING_OUT, "old", *words.ADJECTIVES_FOR_PEOPLE):
        return ("person", PERSONAL) if _is_person_without_noun(node) else None
    if _is_in_name(node) or noun in words.TIMES:
        return None
    kind = "person" if lexicon.is_person(noun) else lexicon.kind_of(noun)
    is_owned = node.determiner.is_owner or node.head.word in ("on", "in", "into")
    is_thing = noun in words.PEOPLE_UNLESS_OWNED and is_owned and node.at(1).word != "of"
    kind = "thing" if is_thing or kind == "unknown" else kind
    pronouns = PRONOUNS_OF[kind] - {"they"}
    if gendered := lexicon.pronoun_of(noun):
        pronouns = frozenset([gendered])
    elif kind == "person":
        pronouns |= {"it"} if noun in words.ORGANISATIONS else set()  # a supplier may be either
    elif not is_thing and _may_be_person(node):
        pronouns |= PERSONAL
    if node.tag == "NNS":
        is_one_of = node.head.word == "of" and node.head.head.word in _SINGLING_OUT
        pronouns = pronouns | {"they"} if is_one_of else frozenset(["they"])
    if node.word in words.GROUPS_OF_PEOPLE:
        return "organisation", pronouns | {"they"}
    return kind, pronouns
