"""Whether a pronoun would lead the reader to the right entity, and to nothing else.

A rival is any other phrase nearby that the pronoun fits. It raises a doubt unless the grammar rules
it out, or the entity is clearly the more prominent of the two.
"""

from collections.abc import Iterator

from regbench.generation.analysis import REACH, Analysis, Gap
from regbench.generation.binding import binders, clause_of, doers
from regbench.generation.links import Link, antecedent_of
from regbench.generation.outside_words import PERSONAL
from regbench.generation.phrases import Phrase
from regbench.generation.prominence import competes_with_person, competes_with_thing, topic_fault
from regbench.generation.syntax import MODIFIERS, SUBJECTS
from regbench.language.en.generation import words

COULD_ALSO_MEAN = "it could also mean"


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


def _is_settled(link: Link) -> bool:
    """Say whether only the entity can be meant, as in "X and his wife" or "X did his best"."""
    node, is_own = link.node, link.node.at(1).word == "own"
    if link.case == "possessive" and link.last.node is node.at(-2):
        is_objects = (node.at(-3).lemma, node.at(-1).word) in words.PHRASES_OF_THE_OBJECTS_OWN
        if node.at(-1).word in ("and", "nor", "or") or (is_objects and not is_own):
            return True
    if link.last.node is node.at(-1) and node.at(1).word in ("first", "debut", "chance"):
        return link.case == "possessive"  # gave X his first cap
    return link.is_doers_own and (is_own or node.head.lemma in words.ONLY_ONES_OWN)


def _is_named_in_opening(link: Link) -> bool:
    """Say whether it is as in "Asked whether X would stand, she smiled", where she is not X."""
    opening, role = clause_of(link.last.node), link.last.role
    opening = opening.head if role == "subject" else opening  # or as in "Praising X, she smiled"
    is_inside = role in ("subject", "object") and not link.was_pronoun and link.is_in_one_sentence
    is_opening = opening.tag in ("VBG", "VBN") and not opening.first_verb.is_finite
    return is_inside and is_opening and doers(opening) == [link.node]


def _is_ruled_out(rival: Phrase, link: Link) -> bool:
    """Say whether the grammar of the slot's sentence keeps a pronoun from meaning a rival in it."""
    node, other = link.node, rival.node.head if rival.node.relation == "appos" else rival.node
    above = list(node.ancestors())
    if other in above:  # "a friend of his" and "the man he saw", but not "a man with his dog"
        path = above[: above.index(other)]
        is_owned = all(n.word == "of" or not (n.is_preposition or n.is_verb) for n in path)
        has_subject = path and path[-1].child(*SUBJECTS).tag not in ("", "WP", "WDT")
        if is_owned or has_subject or (not node.is_owner and not any(n.is_verb for n in path)):
            return True
    if other.index > node.index:  # only "after he left, Y spoke" and "his mother said Y" look ahead
        is_early = rival.is_main_subject or (node.is_owner and node.head.relation in SUBJECTS)
        is_ahead = is_early and rival.form == "name" and rival.role == "subject"
        return link.is_in_one_sentence or link.phrase.is_main_subject or not is_ahead
    if node.is_owner and node.head.head.word == "as" and rival.role == "object":
        return True  # chose Y as his deputy
    if node.is_owner and node.head.word == "behalf" and doers(link.verb) == [other]:
        return True  # asked Y to act on his behalf
    if link.case != "object":  # after meeting Y, he left
        clause = clause_of(other)
        # "For Y, he copied it" is about two people too, but "according to Y, he did" may not be.
        is_opening = clause is not link.verb or other.preposition.head is clause
        is_opening &= clause.relation != "prep"
        return is_opening and rival.role != "subject" and doers(clause) == [node]
    subjects, if_same = binders(node)  # "Y hit him" would have "himself"
    return if_same == "reflexive" and all(subject is other for subject in subjects)


def _is_anothers(typed: Phrase, text: Analysis, link: Link) -> bool:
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


def _is_in_other_voice(rival: Phrase, link: Link) -> bool:
    """Say whether a rival is out of reach, as a speaker is from within their own words."""
    if rival.voice == link.phrase.voice:
        return False
    speaker = link.verb if rival.voice else rival.node.head
    is_established = bool(rival.voice) and bool(link.subject or link.was_pronoun)
    return link.is_in_one_sentence or is_established or speaker.lemma in words.VERBS_OF_SPEECH


def _rivals(text: Analysis, link: Link, pronoun: str) -> Iterator[Phrase]:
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
    link = Link(gap, antecedent)
    if _is_settled(link):
        return ""
    if _is_named_in_opening(link):
        return "after its name in the opening phrase, it would seem to be another"
    if pronoun == "it" and (fault := topic_fault(link)):
        return fault
    for rival in _rivals(text, link, pronoun):
        is_personal = pronoun in PERSONAL
        is_personal |= gap.referent.is_singular_they and rival.kind != "thing"
        if (competes_with_person if is_personal else competes_with_thing)(rival, link):
            return f"{COULD_ALSO_MEAN} {rival.text}"
    return ""
