"""Whether a pronoun would lead the reader to the right entity, and to nothing else.

A rival is any other phrase nearby that the pronoun fits. It raises a doubt unless the grammar rules
it out, or the entity is clearly the more prominent of the two.
"""

from collections.abc import Iterator

from regbench.generation.analysis import REACH, Analysis, Gap
from regbench.generation.binding import binders, clause_of, doers
from regbench.generation.outside_words import PERSONAL
from regbench.generation.phrases import Phrase
from regbench.generation.syntax import MODIFIERS, SUBJECTS
from regbench.language.en.generation import lexicon, words

_FARTHEST_ANTECEDENT = 20  # mentions of the entity that are passed over, as they are in quotations


def antecedent_of(phrase: Phrase) -> Phrase | None:
    """Return the entity's last mention in the same voice: the author's, or one quotation's."""
    earlier = phrase.previous
    for _ in range(_FARTHEST_ANTECEDENT):
        if earlier is None or earlier.voice == phrase.voice:
            return earlier
        earlier = earlier.previous
    return None


class _Link:
    """What ties a slot to its entity's mentions in the last sentence that has any."""

    def __init__(self, gap: Gap, antecedent: Phrase) -> None:
        self.phrase, self.node, self.case = gap.phrase, gap.phrase.node, gap.position.case
        self.referent, self.last, self.mentions = gap.referent, antecedent, [antecedent]
        while (earlier := antecedent_of(self.mentions[-1])) and earlier.number == antecedent.number:
            self.mentions.append(earlier)
        self.is_in_one_sentence = antecedent.number == gap.phrase.number
        self.was_pronoun = antecedent.form == "pronoun"
        self.subject = next((m for m in self.mentions if m.role == "subject"), None)
        self.verb = clause_of(self.node)
        own, clause = [mention.node for mention in self.mentions], self.verb.first_conjunct
        # As in "X lost his keys".
        self.is_doers_own = (
            self.case == "possessive"
            and self.node.head.first_conjunct.relation not in SUBJECTS
            and all(doer in own for doer in doers(self.verb))
        )
        # As in "X said that he had left".
        self.is_reported = clause.relation == "ccomp" and all(d in own for d in doers(clause.head))
        self.is_topic = bool(self.subject) or self.is_doers_own


def _is_near(text: Analysis, gap: Gap, antecedent: Phrase, pronoun: str) -> bool:
    number, node = gap.phrase.number, antecedent.node
    is_elsewhere = text.sentences[antecedent.number].paragraph != gap.sentence.paragraph
    is_modifier = antecedent.role == "modifier" and node.relation in MODIFIERS  # the X prize
    if is_elsewhere or is_modifier or number - antecedent.number >= REACH:
        return False
    between = sum(
        any(token.quotation == gap.phrase.voice and not token.mark for token in sentence.tokens)
        for sentence in text.sentences[antecedent.number + 1 : number]
    )
    return between < (2 if pronoun in PERSONAL else 1)


def _is_settled(link: _Link) -> bool:
    """Say whether only the entity can be meant, as in "X and his wife" or "X did his best"."""
    node, is_own = link.node, link.node.at(1).word == "own"
    if link.case == "possessive" and link.last.node is node.at(-2):
        is_objects = (node.at(-3).lemma, node.at(-1).word) in words.PHRASES_OF_THE_OBJECTS_OWN
        if node.at(-1).word in ("and", "nor", "or") or (is_objects and not is_own):
            return True
    if link.last.node is node.at(-1) and node.at(1).word in ("first", "debut", "chance"):
        return link.case == "possessive"  # gave X his first cap
    return link.is_doers_own and (is_own or node.head.lemma in words.ONLY_ONES_OWN)


def _is_named_in_opening(link: _Link) -> bool:
    """Say whether it is as in "Asked whether X would stand, she smiled", where she is not X."""
    opening = clause_of(link.last.node).head
    is_inside = link.last.role == "subject" and not link.was_pronoun and link.is_in_one_sentence
    is_opening = opening.tag in ("VBG", "VBN") and not opening.first_verb.is_finite
    return is_inside and is_opening and doers(opening) == [link.node]


def _is_ruled_out(rival: Phrase, link: _Link) -> bool:
    """Say whether the grammar of the slot's sentence keeps a pronoun from meaning a rival in it."""
    node, other = link.node, rival.node.head if rival.node.relation == "appos" else rival.node
    above = list(node.ancestors())
    if other in above and other.head:  # "a friend of his" and "the man he saw"; not "who lost his"
        is_in_clause = any(n.is_verb for n in above[: above.index(other)])
        return link.case != "possessive" or not is_in_clause
    if other.index > node.index:  # only "after he left, Y spoke" and "his mother said Y" look ahead
        is_early = rival.is_main_subject or (node.is_owner and node.head.relation in SUBJECTS)
        is_ahead = is_early and rival.form == "name" and rival.role == "subject"
        return link.is_in_one_sentence or link.phrase.is_main_subject or not is_ahead
    if node.is_owner and node.head.head.word == "as" and rival.role == "object":
        return True  # chose Y as his deputy
    if link.case != "object":  # after meeting Y, he left
        return rival.role != "subject" and doers(clause_of(other)) == [node]
    subjects, if_same = binders(node)  # "Y hit him" would have "himself"
    return if_same == "reflexive" and all(subject is other for subject in subjects)


def _is_discussed(rival: Phrase, link: _Link) -> bool:
    """Say whether a person in the sentence before the entity's may still be the one talked of."""
    first, verb = link.mentions[-1], link.verb
    has_pronoun = any(mention.form == "pronoun" for mention in link.mentions)
    if not link.is_in_one_sentence:
        is_second = link.case == "object" and first.form != "pronoun"  # Y came. X sat. We saw him.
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
        return link.case != "subject" or predicate.lemma not in words.VERBS_OF_MIND | words.FEELINGS
    # Y waited. When X arrived, he left.
    is_main = link.phrase.is_main_subject and not any(m.is_main_subject for m in link.mentions)
    return is_main or link.case == "object"


def _competes_with_person(rival: Phrase, link: _Link) -> bool:
    """Weigh a rival in the sentence of the entity's last mention, or since."""
    last, role, node, verb = link.last, rival.role, link.node, link.verb
    is_since = (rival.number, rival.node.index) > (last.number, last.node.index)
    is_kin = {rival.node.lemma, node.head.lemma} <= words.RELATIONS and node.is_owner
    is_kin &= node.head.relation not in ("dobj", "pobj") or rival.node not in doers(verb)
    if is_kin and rival.node.determiner.has_referent_of(node):
        return False  # his father was a welder, and his mother a nurse
    is_next = rival.node is node.at(-2) and node.at(-1).tag == "CC"
    if is_since and node.is_owner and (is_next or doers(verb) == [rival.node]):
        return True  # "Y and his wife", "Y, who lost his"
    if role in ("modifier", "owner"):
        return is_since and (rival.number > last.number or not (link.is_topic or link.was_pronoun))
    if not link.is_in_one_sentence:
        is_main = any(mention.is_main_subject for mention in link.mentions)
        # A topic that is "he" already stays so past someone who is named only in passing.
        is_passing = role == "oblique" and rival.node.preposition.word not in ("to", "with", "by")
        if is_passing and is_main and link.was_pronoun and rival.number == last.number:
            return False
        if (
            is_since
            or (role == "subject" and not link.subject)
            or (rival.is_main_subject and not is_main)
        ):
            return True
        return not (link.was_pronoun or (link.subject and role == "oblique" and node.is_owner))
    if not is_since:
        # A second "he" goes on with the first, as in "a guard searched him and took his keys".
        is_post = rival.form == "description" and rival.pronouns >= PERSONAL
        is_post &= node.head.relation == "dobj" and verb.relation == "conj"
        is_partner = last.role != "owner" and rival.node in binders(last.node)[0]
        goes_on = link.was_pronoun and (link.is_topic or is_post or not is_partner)
        is_outranked = role == "oblique" or (role == "object" and link.is_topic)
        # Y said that we had stopped X because he was drunk.
        clause = clause_of(last.node)
        is_nearer = clause is verb.head and verb.relation == "advcl" and link.case != "object"
        is_nearer &= clause is not clause_of(rival.node) and rival.node not in doers(clause)
        return not (link.is_doers_own or goes_on or is_outranked or is_nearer)
    # The rival stands between the entity and the slot.
    if role == "subject":
        return not link.is_doers_own
    if link.is_reported and link.case == "subject" and rival.node.lemma in words.LISTENERS:
        return False
    if rival.kind != "person" and rival.form == "description":  # it only may be a person
        return link.case == "subject" and role == "object"
    if role == "object":
        return not (link.is_doers_own and verb.lemma in words.VERBS_OF_ACHIEVING)
    if not link.is_topic:
        return not link.was_pronoun
    # X spoke to Y about his drinking, and works with Z although he talks.
    theirs = clause_of(rival.node)
    is_about = verb is theirs and node.head.head.word not in ("in", "at", "to", "from", "of")
    return is_about or (verb.head is theirs and verb.relation != "conj" and not link.is_doers_own)


def _is_agent(link: _Link) -> bool:
    """Say whether an organisation does, or has, something that no product or event could."""
    owned = link.node.head
    if link.referent.kind == "thing":
        return False
    if link.case == "possessive":
        return owned.word in words.OF_ORGANISATIONS or lexicon.is_person(owned.lemma)
    return link.node.relation == "nsubj" and link.verb.lemma in words.VERBS_OF_AGENTS


def _competes_with_thing(rival: Phrase, link: _Link) -> bool:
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
        return not link.subject and is_peer and rival.is_main_subject
    if rival.number == link.last.number and link.subject:
        subject = link.subject.node
        if subject in node.ancestors() or (node.index < subject.index and role != "subject"):
            return False
    if link.is_doers_own:  # but "X bought a rival and sacked its staff"
        return (
            is_peer and kind != "thing" and role == "object" and node.index > link.last.node.index
        )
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


def _topic_fault(link: _Link) -> str:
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
    else:
        is_topic = any(m.is_main_subject or m.form == "pronoun" for m in link.mentions)
        is_topic &= link.case != "object" or kind != "organisation"
    return "" if is_topic else 'it is not the topic, so "it" would be unclear'


def _is_anothers(typed: Phrase, text: Analysis, link: _Link) -> bool:
    """Say whether a "he" that the author typed may mean someone other than the entity."""
    for mention in (link.phrase, *link.mentions):  # "X hit him" and "he hit X"
        for doer, done in ((mention, typed), (typed, mention)):
            if done.role == "object" and doer.node in binders(done.node)[0]:
                return True
    return any(
        other.form != "pronoun" and other.referent is not link.referent
        for phrases in text.phrases[max(typed.number - 3, 0) : typed.number + 1]
        for other in phrases
        if other.pronouns >= typed.pronouns and (other.kind != "thing" or typed.kind == "thing")
    )


def _is_in_other_voice(rival: Phrase, link: _Link) -> bool:
    """Say whether a rival is out of reach, as a speaker is from within their own words."""
    if rival.voice == link.phrase.voice:
        return False
    speaker = link.verb if rival.voice else rival.node.head
    is_established = bool(rival.voice) and bool(link.subject or link.was_pronoun)
    return link.is_in_one_sentence or is_established or speaker.lemma in words.VERBS_OF_SPEECH


def _rivals(text: Analysis, link: _Link, pronoun: str) -> Iterator[Phrase]:
    """Yield the phrases near enough to matter that the pronoun could mean."""
    referent, number = link.referent, link.last.number
    is_alone = pronoun == "they" and referent.is_singular_they
    # After a break, only what the entity says may still be about the last paragraph's topic.
    is_same = text.sentences[number - 1].paragraph == text.sentences[number].paragraph
    start = max(number - (is_same or link.is_in_one_sentence), 0)
    for phrases in text.phrases[start : link.phrase.number + 1]:
        for rival in phrases:
            # A team may be called Leeds, any organisation may be "they", and so may any one person.
            is_group = rival.kind == "organisation" or rival.node.head.relation == "agent"
            is_group |= rival.form == "name" and rival.kind != "person"
            fits = pronoun in rival.pronouns or (is_alone and bool(rival.pronouns & PERSONAL))
            fits |= (
                pronoun == "they"
                and is_group
                and (is_alone or referent.kind == "organisation")
                and not (is_alone and rival.kind == "place")
            )
            if not fits or rival.referent is referent or _is_in_other_voice(rival, link):
                continue
            if rival.number == link.phrase.number and _is_ruled_out(rival, link):
                continue
            is_typed = rival.form == "pronoun" and not rival.referent
            if not is_typed or (pronoun != "it" and _is_anothers(rival, text, link)):
                yield rival


def doubt(text: Analysis, gap: Gap, pronoun: str) -> str:
    """Say why a reader could take this pronoun for something else, or nothing if they could not."""
    antecedent = antecedent_of(gap.phrase)
    # In "to protect himself, he hid", it is the second pronoun that must find the entity.
    is_bound = antecedent and antecedent.form == "pronoun" and not antecedent.node.is_owner
    if antecedent and is_bound and doers(clause_of(antecedent.node)) == [gap.phrase.node]:
        antecedent = antecedent_of(antecedent)
    if antecedent is None or not _is_near(text, gap, antecedent, pronoun):
        return "nothing near it for a pronoun to point to"
    link = _Link(gap, antecedent)
    if _is_settled(link):
        return ""
    if _is_named_in_opening(link):
        return "after its name in the opening phrase, it would seem to be another"
    if pronoun == "it" and (fault := _topic_fault(link)):
        return fault
    for rival in _rivals(text, link, pronoun):
        if pronoun not in PERSONAL and not (
            gap.referent.is_singular_they and rival.kind != "thing"
        ):
            competes = _competes_with_thing(rival, link)
        elif rival.number < antecedent.number:  # "X joined the team. X met their targets."
            competes = _is_discussed(rival, link) or (
                pronoun in rival.pronouns - PERSONAL and not rival.referent
            )
        else:
            competes = _competes_with_person(rival, link)
        if competes:
            return f"it could also mean {rival.text}"
    return ""
