"""Whether a rival is as prominent as the entity, so that a reader could not choose between them."""

from regbench.generation.binding import binders, clause_of, doers
from regbench.generation.links import Link
from regbench.generation.outside_words import PERSONAL
from regbench.generation.phrases import Phrase
from regbench.language.en.generation import lexicon, words
from regbench.language.registry import ENGLISH

_BRINGING_IN = ("to", "with", "by", "for", "from", "about", "under", "against")


def _only_speaks(rival: Phrase) -> bool:
    """Say whether a subject has a turn in an exchange, rather than being what it is about."""
    verb, later = rival.node.head, rival.node.tree[rival.node.index + 1 :]
    is_own_topic = any(
        rival.node.has_referent_of(node) or ENGLISH.pronouns.nominative_of(node.word) in PERSONAL
        for node in later
    )
    return verb.lemma == "say" or (verb.lemma in words.VERBS_OF_DISCUSSION and not is_own_topic)


def _is_discussed(rival: Phrase, link: Link) -> bool:
    """Say whether a person in the sentence before the entity's may still be the one talked of."""
    first, node, verb = link.mentions[-1], link.node, link.verb
    has_pronoun = any(mention.form == "pronoun" for mention in link.mentions)
    if not link.is_in_one_sentence:
        is_second = link.case == "object" and first.form != "pronoun"  # Y came. X sat. We saw him.
        if rival.is_new and rival.role == "object" and rival.kind == "person":
            return not has_pronoun
        return rival.role == "subject" and (is_second or not (link.subject or has_pronoun))
    is_central = rival.is_main_subject or (rival.role == "object" and rival.is_new)
    if has_pronoun or not is_central or rival.kind not in ("person", "unknown"):
        return False
    if verb.head.lemma in ("admit", "deny", "confess", "promise", "insist"):
        return False
    # Y was charged. X criticised his conduct, and resigned after he was convicted.
    if verb.lemma in words.VERBS_OF_BLAME or link.case == "possessive":
        return verb.lemma in words.VERBS_OF_BLAME and (link.is_doers_own or link.case == "subject")
    if first.previous and first.previous.number >= rival.number:
        return False
    if link.is_reported:  # Y denies murder. X said that he had been drinking.
        predicate = verb.child("acomp", "dobj") if verb.lemma in ("be", "have") else verb
        is_plan = verb.first_verb.word in ("would", "will") and node.relation == "nsubj"
        if rival.node.relation == "nsubj" and (is_plan or _only_speaks(rival)):
            return False
        return link.case != "subject" or predicate.lemma not in words.VERBS_OF_MIND | words.FEELINGS
    # Y waited. When X arrived, he left.
    is_main = link.phrase.is_main_subject and not any(m.is_main_subject for m in link.mentions)
    return is_main or link.case == "object"


def _competes_across_sentences(rival: Phrase, link: Link, is_since: bool) -> bool:
    role, is_main = rival.role, any(mention.is_main_subject for mention in link.mentions)
    # A topic that is "he" already stays so past someone who is named only in passing.
    is_passing = role == "oblique" and rival.node.preposition.word not in _BRINGING_IN
    if is_passing and is_main and link.was_pronoun and rival.number == link.last.number:
        return False
    is_higher = (role == "subject" and not link.subject) or (rival.is_main_subject and not is_main)
    is_lower = link.subject and role == "oblique" and link.node.is_owner
    return is_since or is_higher or not (link.was_pronoun or is_lower)


def _competes_from_before(rival: Phrase, link: Link) -> bool:
    """Weigh a rival in the slot's sentence that comes before the entity's last mention."""
    last, verb = link.last, link.verb
    # A second "he" goes on with the first, even in "a guard searched him and took his keys".
    is_post = rival.form == "description" and rival.pronouns >= PERSONAL
    is_post &= link.node.head.relation == "dobj" and verb.relation == "conj"
    is_partner = last.role != "owner" and rival.node in binders(last.node)[0]
    goes_on = link.was_pronoun and (is_post or not is_partner)
    is_outranked = rival.role == "oblique" or (rival.role == "object" and link.is_topic)
    # Y said that we had stopped X because he was drunk.
    clause = clause_of(last.node)
    clause = clause.head if clause.relation == "xcomp" and clause is not verb.head else clause
    is_nearer = clause is verb.head and verb.relation == "advcl" and link.case != "object"
    is_nearer &= clause is not clause_of(rival.node) and rival.node not in doers(clause)
    return not (link.is_doers_own or goes_on or is_outranked or is_nearer)


def _competes_from_between(rival: Phrase, link: Link) -> bool:
    """Weigh a rival in the slot's sentence that stands between the entity and the slot."""
    verb, theirs = link.verb, clause_of(rival.node)
    if rival.role == "subject" or rival.node in doers(verb.head):
        return not link.is_doers_own
    if link.is_reported and link.case == "subject" and rival.node.lemma in words.LISTENERS:
        return False
    if rival.kind != "person" and rival.form == "description":  # it only may be a person
        return link.case == "subject" and rival.role == "object"
    if rival.role == "object":
        return not (link.is_doers_own and verb.lemma in words.VERBS_OF_ACHIEVING)
    is_brought_in = rival.is_new and rival.node.preposition.word in _BRINGING_IN
    if is_brought_in and link.case == "subject" and verb.head is theirs:
        return True
    if not link.is_topic:
        return not link.was_pronoun
    # X spoke to Y about his drinking, and works with Z although he talks.
    is_about = verb is theirs and link.node.head.head.word not in ("in", "at", "to", "from", "of")
    return is_about or (verb.head is theirs and verb.relation != "conj" and not link.is_doers_own)


def competes_with_person(rival: Phrase, link: Link) -> bool:
    """Weigh a rival of "he", "she" or a singular "they"."""
    last, node, other = link.last, link.node, rival.node
    if rival.number < last.number:  # "X joined the team. X met their targets" is about the team
        is_group = "they" in rival.pronouns and not rival.referent
        return _is_discussed(rival, link) or (is_group and link.referent.is_singular_they)
    is_since = (rival.number, other.index) > (last.number, last.node.index)
    is_since |= other in last.node.ancestors() and last.node.at(-1).word == "of"
    is_kin = {other.lemma, node.head.lemma} <= words.RELATIONS and node.is_owner
    is_kin &= node.head.relation not in ("dobj", "pobj") or other not in doers(link.verb)
    if is_kin and other.determiner.has_referent_of(node):
        return False  # his father was a welder, and his mother a nurse
    is_vehicle = rival.form == "description" and other.lemma in words.PEOPLE_IF_THEY_ACT
    if is_vehicle and link.is_in_one_sentence and node.is_owner and link.subject:
        return False  # X was parked when a van struck his car
    is_next = other is node.at(-2) and node.at(-1).tag == "CC"
    if is_since and node.is_owner and (is_next or doers(link.verb) == [other]):
        return True  # "Y and his wife", "Y, who lost his"
    if rival.role in ("modifier", "owner"):
        return is_since and (rival.number > last.number or not (link.is_topic or link.was_pronoun))
    if not link.is_in_one_sentence:
        return _competes_across_sentences(rival, link, is_since)
    return (_competes_from_between if is_since else _competes_from_before)(rival, link)


def _is_agent(link: Link) -> bool:
    """Say whether an organisation does, or has, something that no product or event could."""
    owned = link.node.head
    if link.referent.kind == "thing":
        return False
    if link.case == "possessive":
        return owned.word in words.OF_ORGANISATIONS or lexicon.is_person(owned.lemma)
    return link.node.relation == "nsubj" and link.verb.lemma in words.VERBS_OF_AGENTS


def competes_with_thing(rival: Phrase, link: Link) -> bool:
    """Weigh a rival of "it" or "they". Nearly every noun is one, so most must give way."""
    kind, role, node = link.referent.kind, rival.role, rival.node
    is_core = role in ("subject", "object")
    is_peer = rival.kind in (kind, "unknown") or {rival.kind, kind} == {"person", "organisation"}
    is_peer |= kind == "organisation" and node.lemma in words.ORGANISATIONS
    is_peer |= rival.kind == "place" and rival.is_new and is_core and not link.is_in_one_sentence
    is_peer |= (
        rival.form == "name"
        and kind == "organisation"
        and node.preposition.word in ("", "to", "by", "against")
    )
    is_setting = node.preposition.word in ("in", "at", "near", "across", "on", "of")
    if rival.number < link.last.number:
        is_focus = link.is_in_one_sentence and link.last.node.relation == "attr"  # the cause is X
        return not (link.subject or is_focus) and is_peer and rival.is_main_subject
    if rival.number == link.last.number and link.subject:
        subject = link.subject.node
        if subject in node.ancestors() or (node.index < subject.index and role != "subject"):
            return False
    if link.is_doers_own:  # but "X bought a rival and sacked its staff"
        is_peer &= kind != "thing" and not (rival.referent and rival.kind == "thing")
        return is_peer and role == "object" and node.index > link.last.node.index
    if link.is_in_one_sentence and link.subject and link.case == "possessive" and not is_peer:
        # "X made a loss, but its range grew"; a product that "a" brings in may be the new topic.
        is_product = rival.is_new and node.lemma not in words.OF_ORGANISATIONS
        if kind == "organisation" and role == "object" and not (is_product or rival.form == "name"):
            return False
    if link.is_reported and link.case != "object":
        is_told = is_peer and role == "object" and node.lemma not in words.LISTENERS
        return is_told and not _is_agent(link)
    if link.case == "object" or not is_core:
        is_apart = kind == "thing" and link.is_in_one_sentence and link.case != "object"
        is_place = role == "modifier" or (is_setting and not rival.is_new and link.case != "object")
        return (
            is_core or (is_peer and not is_apart and not is_place) or node.head.relation == "agent"
        )
    if is_peer or (not link.is_in_one_sentence and node.lemma in words.DOCUMENTS):
        return True
    # An organisation's product may do what it does: "X launched an app. It offers free trades."
    if rival.is_new and link.verb.lemma in ("offer", "aim", "pay", "accept", "promise", "tell"):
        return True
    is_mass = rival.form == "description" and node.tag == "NN" and not node.determiner
    goes_on = link.was_pronoun and not rival.is_new
    return not (_is_agent(link) or (link.subject and role == "object" and (is_mass or goes_on)))


def topic_fault(link: Link) -> str:
    """Say why "it" would be unclear even without a rival."""
    last, kind = link.last, link.referent.kind
    if link.case == "object" and kind == "place" and link.node.preposition:
        return '"it" is odd as this object'
    if (
        link.case == "subject"
        and link.verb.lemma in words.VERBS_OF_BEING
        and link.verb.child("ccomp", "xcomp")
    ):
        return '"it" would seem to stand for nothing'
    if link.is_in_one_sentence:
        is_topic = link.is_topic or link.was_pronoun or last.role == "object"
        is_topic |= kind == "organisation" and _is_agent(link)  # shares in X fell after it cut
    else:
        is_topic = any(m.is_main_subject or m.form == "pronoun" for m in link.mentions)
        is_topic &= link.case != "object" or kind != "organisation"
    return "" if is_topic else 'it is not the topic, so "it" would be unclear'
