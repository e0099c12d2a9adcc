"""The case that a pronoun would have in a slot, or why none can stand there.

The parse with names proposes a case, the words next to the slot must allow it, and a second parse,
with the pronoun in place, must agree.
"""

from typing import NamedTuple

from regbench.generation.binding import clause_of, doers
from regbench.generation.syntax import MODIFIERS, NOWHERE, OBJECTS, SUBJECTS, Node
from regbench.language.en.generation import lexicon, words
from regbench.language.registry import ENGLISH

NAME_ITSELF = "it is the name itself that is meant"
_ENDS = ("", ".", ",", ":", "CC", "''", "-RRB-")  # the tags that follow a whole phrase


class Position(NamedTuple):
    case: str  # a field of a pronoun's `Paradigm`; only a guess if there is a fault
    fault: str = ""


def verb_after(node: Node) -> Node:
    """Return the word that should be a subject's verb, past adverbs, "himself" and ", too,"."""
    following = node.past_adverbs(1)
    is_told = node.at(-1).lemma in words.VERBS_WITH_TWO_OBJECTS  # told X X would win
    if following.has_referent_of(node) and not (following.is_owner or is_told):
        return following.past_adverbs(1)
    if following.word == "," and following.at(1).tag in ("RB", "IN"):
        closing = next((n for n in node.tree[following.index + 1 :] if n.word == ","), NOWHERE)
        return closing.past_adverbs(1)
    return following


def verb_number(node: Node) -> str:
    """Return singular or plural, if the node is a subject whose verb shows that."""
    verb = verb_after(node)
    if node.relation not in SUBJECTS or node.child("conj"):
        return ""
    if verb.tag == "VBZ" or verb.word == "was":
        return "singular"
    is_demanded = node.head.head.lemma in words.VERBS_OF_DEMANDING and verb.lemma != "be"
    return "plural" if verb.word == "were" or (verb.tag == "VBP" and not is_demanded) else ""


def _may_be_title(noun: Node) -> bool:
    is_new = noun.tag == "NN" and not noun.is_known
    return is_new or noun.word.rstrip(".") in words.TITLES or lexicon.may_be_person(noun.lemma)


def _is_modified(node: Node) -> bool:
    """Say whether the word before a slot belongs to it, as a title or an adjective does."""
    last, second = node.at(-1), node.at(-2)
    is_gerund = last.word.endswith("ing") and second.is_preposition  # for defending X
    if last.is_owner or (last.word in words.BEFORE_NAMES and not is_gerund):
        return True
    if last.word in ("-", "/"):
        return not last.token.space
    if last.slot or last.word == ",":  # the minister, X, said
        title = last if last.slot else second
        is_titled = title.has_referent_of(node) and title.at(-1).tag == "NNP"
        is_titled &= bool(last.slot) or title.at(-2).tag == "POS"
        is_apposition = node.relation == "appos" and node.head.is_noun and not node.head.slot
        return (is_titled or is_apposition) and not node.is_owner
    if last.word in ENGLISH.tags or last.word in words.TIMES or last.label in ("DATE", "TIME"):
        return False
    is_attached = last.head is node and last.relation in (*MODIFIERS, "det", "nummod")
    is_attached |= node.relation == "appos" and node.head is last
    if last.is_verb or last.tag == "JJ":
        if last.tag in ("JJ", "VBN") and not second:  # "Injured X lost", but "Helped X to wash."
            return last.tag == "JJ" or node.at(1).tag not in ("TO", "IN", "DT", ".")
        return is_attached and not is_gerund
    if last.is_noun and _may_be_title(last):
        # Unless it has a place of its own: "told the officer X had left", "the man X beat".
        has_place = last.relation in OBJECTS or last.child("relcl") is node.head
        # In "when X found his brother X wept", the main clause would otherwise have no subject.
        is_found = last.determiner.at(-1).child("mark", "advmod").tag in ("IN", "WRB")
        if is_found and node.at(1).is_finite and last.determiner.at(-1).child(*SUBJECTS):
            return False
        return is_attached or not (has_place and last.determiner)
    # Nobody is called "the match X" in "After the match X wept".
    before = node.tree[: last.index]
    is_opening = any(n.is_preposition for n in before) and not any(n.is_finite for n in before)
    is_common = last.tag in ("NN", "NNS", "CD") or second.is_preposition
    return is_attached and not (is_opening and is_common and node.is_person)


def _is_continued(node: Node) -> bool:
    """Say whether the words after a slot belong to it, as an apposition or a relative does."""
    verb, following, second = node.at(-1).lemma, node.at(1), node.at(2)
    if following.word == "(" or (following.word[:1] in ("-", "/") and not node.token.space):
        return following.word != "--" and second.tag != "CC"
    if following.word == ",":
        is_apposition = second.tag == "CD" or second.word in ("a", "an", "aged", "of")
        is_apposition &= "nsubj" not in (second.relation, second.head.relation)
        is_relative = second.word in ENGLISH.pronouns.relative
        return is_apposition or is_relative or bool(node.child("appos"))
    if following.word in ("of", "from"):
        is_attached = following.head is node or verb in words.VERBS_DONE_TO_PEOPLE
        return is_attached and verb not in words.VERBS_BEFORE_OF_OR_FROM
    is_name = following.tag == "NNP" and not following.slot and following.word not in words.TIMES
    is_joined = is_name and (following.head is node or node.head is following)
    is_joined |= following.word in ENGLISH.pronouns.relative
    is_suffix = following.word.rstrip(".") in words.GENERATIONS
    return is_suffix or (is_joined and verb not in words.VERBS_WITH_TWO_OBJECTS)


def _is_listed(first: Node, second: Node) -> bool:
    """Say whether two names are coordinated, unlike in "met X and Y left" or "X and Y's dog"."""
    if not first.tag == second.tag == "NNP" or first.has_referent_of(second):
        return False
    is_object = first.relation in (*OBJECTS, "pobj") and not first.is_owner
    is_apart = is_object and (second.is_owner or second.relation in SUBJECTS)
    return first.at(1).word in ("and", "or", "nor", "&") and not is_apart


def _owner_position(node: Node) -> Position:
    last, following, owned = node.past_adverbs(-1), node.at(1), node.head
    is_alone = following.tag in _ENDS or following.is_preposition
    if last.word == "of" and not (following.at(1).is_noun or following.at(1).is_finite):
        is_alone |= following.is_verb and following.tag != "VBG"  # a friend of X's helped
        opener = last.at(-1).determiner  # "that idea of X's works", but "a copy of X's notes"
        is_subject = opener.tag == "DT" and not (
            opener.at(-1).is_preposition or opener.word == "the"
        )
        is_subject &= not opener.at(-1).is_verb or opener.at(-1).lemma in words.VERBS_OF_MIND
        has_verb = any(other.is_finite for other in node.tree[node.index :])
        if is_subject and following.word.endswith(("s", "ed")) and not (is_alone or has_verb):
            return Position("possessive", "the word after it may be a verb")
    if is_alone and following.token.mark != "opening":
        is_allowed = last.lemma in ("be", "become", "of", "than", "to", "like", "with")
        return Position("independent", "" if is_allowed else "nothing that it owns follows")
    is_predicate = following.tag == "JJ" and following.at(1).tag in ("", ".")
    is_predicate |= following.tag in ("DT", "PRP$", "PRP") or following.word in ("not", "been")
    is_predicate |= following.tag == "VBG" and last.lemma in (words.VERBS_OF_MIND | {"that"}) - {
        "find"
    }
    is_governed = last.is_preposition and last.word not in words.CONJUNCTIONS_OR_PREPOSITIONS
    has_verb = any(other.is_finite for other in node.tree)
    is_only_verb = not has_verb and (following.word.endswith("ing") or not owned.is_noun)
    if (
        following.word != "own"
        and not is_governed
        and (node.is_contracted or is_predicate or is_only_verb)
    ):
        return Position("possessive", "its 's may be short for is or has")
    is_eponym = following.word in ("disease", "syndrome", "law", "theorem")
    is_home = last.word == "at" and owned.word in words.TIMES  # ate at X's last night
    return Position("possessive", NAME_ITSELF if is_eponym or is_home else "")


def _is_inverted(auxiliary: Node) -> bool:
    """Say whether a verb comes before its subject, as in a question or after "nor"."""
    verb = auxiliary.head if auxiliary.relation.startswith("aux") else auxiliary
    opens_clause = auxiliary.at(-1).tag in ("", "CC", ",", "``", "WP", "WRB")
    if 0 <= verb.child(*SUBJECTS).index < auxiliary.index and not opens_clause:
        return False
    is_question = any(node.word == "?" for node in auxiliary.tree[auxiliary.index :])
    is_fronted = any(node.word in words.INVERTING for node in auxiliary.tree[: auxiliary.index])
    is_fronted |= auxiliary.at(-1).tag == "RB" and auxiliary.tree[0].word == "not"
    is_condition = auxiliary.word in ("had", "were") and verb.relation == "advcl"
    return is_question or is_fronted or auxiliary.tag == "MD" or (is_condition and opens_clause)


def _is_subject(node: Node) -> bool:
    verb, last, is_labelled = verb_after(node), node.at(-1), node.relation in SUBJECTS
    takes_clause = last.lemma in words.VERBS_OF_MIND | words.VERBS_OF_PROOF
    if last.is_finite and last.lemma in words.AUXILIARIES and _is_inverted(last):
        return node.is_person or not verb.is_noun
    if is_labelled and node.at(1).tag == "CC" and node.child("conj"):  # X and his wife left
        return node.head.first_verb.is_finite and (takes_clause or not last.is_verb)
    if last.is_preposition and last.word not in words.CONJUNCTIONS_OR_PREPOSITIONS:
        return last.word == "for" and last.at(-1).tag in _ENDS and is_labelled and verb.is_finite
    if verb.word in words.OF_ORGANISATIONS and not node.is_person:  # X reports show a loss
        return is_labelled and verb.is_finite and verb.at(1).tag in ("DT", "IN", "TO", "CD")
    if not last.is_verb:
        is_demanded = last.word == "that" and verb.tag == "VB"
        return verb.is_finite or (is_labelled and (verb.tag == "VBN" or is_demanded))
    # The verb has no tense in "saw X leave", and is another's in "those who knew X left".
    is_bare = verb.tag == "VBP" and last.lemma in words.VERBS_BEFORE_SMALL_CLAUSES
    # Nor has it in "found X unmarked" or "felt X pushed by", whatever the tagger says.
    is_passive = last.lemma in ("find", "want", "declare") or verb.at(1).word == "by"
    is_passive |= verb.word.startswith("un") and not verb.word.startswith("under")
    is_passive &= verb.lemma not in words.VERBS_OF_STATE
    is_passive &= verb.tag == "VBD" and verb.lemma not in words.AUXILIARIES
    is_passive &= last.lemma in words.VERBS_BEFORE_SMALL_CLAUSES or last.lemma == "declare"
    is_bare |= is_passive and not verb.child("dobj", "ccomp", "xcomp", "acomp")
    is_own = is_labelled and (takes_clause or node.head.head is not last)
    return verb.is_finite and is_own and not is_bare


def _follows_its_verb(node: Node) -> bool:
    """Say whether a slot is a subject as in "said X", "then came X" or "so did X"."""
    verb = node.at(-1)
    if node.relation in SUBJECTS and node.head is verb:
        return True
    if verb.lemma in ("say", "do"):
        return not node.at(1).is_noun and node.at(1).tag != "DT"
    if verb.tag not in ("VBD", "VBZ") or verb.child(*SUBJECTS):
        return False
    may_invert = verb.at(-1).word == "," or verb.lemma in words.VERBS_BEFORE_THEIR_SUBJECTS
    return verb.at(-1).token.mark == "closing" or (may_invert and verb.relation != "conj")


def _object_fault(node: Node) -> str:
    last, following = node.at(-1), node.at(1)
    if last.tag == "RP" or last.relation == "prt":
        return "a pronoun would go before the particle"
    # The parser reads "drove X home" as it does "praised X supporters".
    may_be_apart = node.is_person and last.is_verb and following.tag != "NNS"
    may_be_apart |= last.lemma in words.VERBS_WITH_TWO_OBJECTS
    if node.relation in MODIFIERS and not may_be_apart:
        return "it describes the next noun"
    if last.is_preposition:
        is_part = (last.at(-1).lemma, last.word) in words.PHRASES_BEFORE_REFLEXIVES
        return NAME_ITSELF if last.word in words.PREPOSITIONS_OF_NAMING and not is_part else ""
    is_participle = last.at(-1).word == "having" and last.word.endswith("ed")
    if not (last.is_verb or is_participle):  # but "has only X to blame" and "nobody but X"
        is_singled_out = last.word in ("only", "but") and last.at(-1).tag != ","
        is_object = node.first_conjunct.relation in (*OBJECTS, "pobj")
        return "" if is_singled_out and is_object else "its case is not known"
    is_called = node.relation not in OBJECTS or (last.tag == "VBN" and not last.child("aux"))
    is_called &= last.lemma in words.VERBS_OF_NAMING and not following.is_noun
    if is_called or last.lemma in words.VERBS_OF_BEING:
        return NAME_ITSELF
    return "it is a subject after its verb" if _follows_its_verb(node) else ""


def _repeats_subject(node: Node) -> bool:
    """Say whether a slot follows a whole clause of its own entity, as in "X will be here X"."""
    last, following = node.at(-1), node.at(1)
    is_whole = last.word in ("here", "there", "home", "me", "us", "you", "him")
    is_whole |= last.relation == "acomp" and last.tag == "JJ" and last.word not in ("like", "worth")
    is_whole |= last.word in ("alone", "downstairs", "twice", "upstairs")
    is_whole |= last.is_noun and last.label in ("GPE", "DATE") and last.at(-1).is_preposition
    if last.is_noun and last.token.text.islower():  # which the tagger may take for part of a name
        is_whole |= last.determiner.word in ("a", "an") and last.relation == "attr"
        is_whole |= bool(last.determiner) and last.relation in ("dobj", "pobj")
    is_end = following.tag in (*_ENDS, "IN", "TO") or following.word in words.TIMES
    is_end |= following.word in ("each", "every", "last", "next", "that", "this") and (
        node.at(2).word in words.TIMES
    )
    if not (is_whole and is_end) or following.word == "of" or node.relation in SUBJECTS:
        return False
    verb = clause_of(last)
    return verb.lemma not in ("let", "help", "watch", *words.VERBS_OF_NAMING) and all(
        doer.index < node.index and node.has_referent_of(doer) for doer in doers(verb)
    )


def _may_be_emphatic(node: Node) -> bool:
    """Say whether a slot can only stress the subject: "X X said so" or "X built the shed X"."""
    last, following = node.at(-1), node.at(1)
    verb = (last.determiner or last).at(-1)
    if last.is_owner or verb.lemma in words.VERBS_OF_BEING | words.VERBS_OF_NAMING:
        return False
    if last.has_referent_of(node):
        is_free = verb.tag != "NNP" and verb.lemma not in words.VERBS_WITH_TWO_OBJECTS
        is_clause = following.is_finite and (
            verb.is_preposition or (verb.is_verb and verb.lemma not in ("say", "think"))
        )
        return is_free and not (is_clause or _is_modified(last))  # when we saw X X wept
    is_object = last.tag in ("NN", "NNS") and bool(last.determiner or not _may_be_title(last))
    is_object &= verb.tag != "PRP" or bool(last.determiner)
    is_object &= verb.lemma not in ("let", "help", "watch")  # let the dog lick X
    is_object |= last.word in ("it", "so", "this", "them") or bool(last.slot and not last.is_person)
    return is_object and following.word != "of" and following.tag in (*_ENDS, "IN")


def _guessed_case(node: Node) -> str:
    """Guess a case from the neighbours alone, for a slot whose author insists on a pronoun."""
    last, following = node.at(-1), node.at(1)
    if node.is_owner:
        return "independent" if following.tag in _ENDS else "possessive"
    if node.first_conjunct.relation in (*OBJECTS, "pobj"):
        return "object"
    has_verb = following.word in ENGLISH.rules.verbs or following.word.endswith("ed")
    opens_clause = last.tag in (*_ENDS, "RB") or last.word in ENGLISH.rules.clause_openers
    return "subject" if has_verb or (opens_clause and following.tag != ".") else "object"


def position(node: Node, no_parser: str = "") -> Position:
    """Find the case of a slot in the parse with names. `no_parser` says why there is none."""
    slot, last = node.slot, node.at(-1)
    assert slot
    if slot.role == "other":
        return Position(_guessed_case(node), "the author wrote role=other")
    if slot.role:
        return Position(slot.role)
    if no_parser:
        return Position(_guessed_case(node), f"its case is not known, as {no_parser}")
    if slot.ending:
        place = _owner_position(node)
    elif (_may_be_emphatic(node) or _repeats_subject(node)) and not slot.is_wrapped:
        return Position("reflexive")
    elif _is_subject(node):
        place = Position("subject")
    else:
        fault = _object_fault(node)
        is_subject = node.first_conjunct.relation in SUBJECTS and fault and not last.is_preposition
        place = Position("subject" if is_subject else "object", fault)
    if slot.is_wrapped:
        return place._replace(fault="it is all of a link or an emphasis")
    if last.word in ENGLISH.determiners.indefinite:
        return place._replace(fault=NAME_ITSELF)
    if _is_modified(node):
        return place._replace(fault="it has a title or a modifier")
    if not slot.ending and _is_continued(node):
        return place._replace(fault="the words after it describe it")
    is_listed = _is_listed(node.at(-2), node) or _is_listed(node, node.at(2))
    return place._replace(fault="it is listed with another name") if is_listed else place


def confirmed(place: Position, node: Node) -> Position:
    """Keep a position only if the parse with a pronoun in the slot gives it that case too."""
    relation, verb, last = node.first_conjunct.relation, verb_after(node), node.at(-1)
    owns_title = node.is_owner and node.at(1).token.text.istitle()  # which need not parse as a noun
    if place.fault or owns_title or (node.slot and node.slot.role):
        return place
    if place.case == "object":  # to the parser, "let him go" has a second subject
        may_precede_verb = last.lemma in words.VERBS_BEFORE_SMALL_CLAUSES
        may_precede_verb &= verb.lemma not in words.AUXILIARIES
        is_particle = last.at(-1).is_verb and last.word not in ("to", "for", "with", "of", "at")
        is_opener = is_particle or last.word in words.CONJUNCTIONS_OR_PREPOSITIONS
        may_precede_verb |= last.is_preposition and not is_opener
        is_agreed = relation in (*OBJECTS, "pobj", *SUBJECTS)
        is_agreed &= may_precede_verb or not verb.is_finite
    else:
        is_agreed = relation in {"subject": SUBJECTS, "possessive": ["poss"]}.get(
            place.case, [relation]
        )
    return place if is_agreed else place._replace(fault="the parser is unsure of its case")
