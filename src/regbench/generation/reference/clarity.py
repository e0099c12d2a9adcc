"""Whether a pronoun would lead the reader to the right entity, and to nothing else."""

from collections.abc import Iterator, Sequence

from regbench.generation.english import lexicon, words
from regbench.generation.english.lexicon import is_verb_in
from regbench.generation.grammar.binding import binding
from regbench.generation.grammar.mentions import Mention
from regbench.generation.grammar.tagging import VERBS, phrase_start
from regbench.generation.reading.prose import Sentence
from regbench.generation.reference.competition import competes, it_fault
from regbench.generation.reference.reports import (
    is_about_oneself,
    is_reported_by,
    may_be_about_another,
)
from regbench.generation.reference.rivals import Rival, rivals_in
from regbench.generation.reference.settled import (
    acts_on_both,
    is_appointed,
    is_settled_possessive,
)
from regbench.language.registry import ENGLISH

_FARTHEST, _FARTHEST_WITH_QUOTATIONS = 2, 5  # sentences back to the antecedent
_REACH_OF_A_PRONOUN = 3  # sentences in which the text's own "he" may have found someone else
_DEFEATING = frozenset(["beat", "defeat", "overcome", "outlast", "edge", "thrash", "stun", "hold"])


class Surroundings:
    """The rivals in each sentence of a text."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self._rivals: dict[int, list[Rival]] = {}

    def rivals(self, number: int) -> list[Rival]:
        if number >= 0 and number not in self._rivals:
            self._rivals[number] = rivals_in(self._sentences[number])
        return self._rivals.get(number, [])

    def others(self, mention: Mention, number: int) -> Iterator[Rival]:
        """Those of one sentence that are not the mention's own entity."""
        for rival in self.rivals(number):
            is_description = (
                rival.referent is not None and not self._sentences[number][rival.end].slot
            )
            if rival.referent is not mention.referent and not is_description:
                yield rival

    def follows(self, number: int, rival: Rival, nouns: frozenset[str]) -> bool:
        """Whether one of these nouns stands just before the rival, as in "his son, Joe"."""
        sentence = self._sentences[number]
        back = 2 if sentence[rival.end - 1].text == "," else 1
        return sentence[rival.end - back].word in nouns

    def pronoun_fault(self, mention: Mention, pronoun: str) -> str:
        antecedent = mention.antecedent
        if antecedent is None or not self._is_near(mention, antecedent, pronoun):
            return "nothing near it for a pronoun to point to"
        if is_settled_possessive(mention, antecedent):
            return ""
        if _is_named_in_opening(mention, antecedent):
            return "after its name in the opening phrase, it would seem to be another"
        antecedent = _anchor(antecedent)
        if pronoun == "it" and (fault := it_fault(mention, antecedent)):
            return fault
        for rival in self._in_reach(mention, antecedent, pronoun):
            if competes(rival, mention, antecedent, pronoun):
                return f"it could also mean {rival.text}"
        if self._has_other_pronoun(mention, antecedent, pronoun):
            return "the text uses that pronoun for someone else"
        return ""

    def _is_near(self, mention: Mention, antecedent: Mention, pronoun: str) -> bool:
        if antecedent.sentence.paragraph != mention.sentence.paragraph or antecedent.is_attributive:
            return False
        if mention.number - antecedent.number > _FARTHEST_WITH_QUOTATIONS:
            return False
        between = self._sentences[antecedent.number + 1 : mention.number]
        own_voice = [
            s
            for s in between
            if any(
                t.quotation == mention.token.quotation and t.part not in ("opening", "mark")
                for t in s.tokens
            )
        ]
        return len(own_voice) < (_FARTHEST if pronoun in ("he", "she") else 1)

    def _in_reach(self, mention: Mention, antecedent: Mention, pronoun: str) -> Iterator[Rival]:
        """The rivals that stand where a reader would look."""
        case, is_bound = mention.position.case, antecedent.number == mention.number

        for number in range(antecedent.number, mention.number + 1):
            for rival in self.others(mention, number):
                voice = self._sentences[number][rival.end].quotation
                if not _is_ruled_out(rival, number, voice, mention, antecedent):
                    yield rival
        if pronoun != "it" and may_be_about_another(mention, antecedent):
            yield from self._discussed(mention, antecedent)
        if is_bound and mention.referent.is_singular_they:
            # In "X joined the team. X met their targets", they are the team's.
            earlier = self.others(mention, antecedent.number - 1)
            groups = (r for r in earlier if r.kind in ("person", "organisation"))
            yield from (group for group in groups if "they" in group.pronouns)
        # The sentence before the antecedent still counts, unless the antecedent took over as topic.
        follows_subject = is_bound and antecedent.is_subject
        if (antecedent.is_main_subject and (case != "object" or is_bound)) or (
            follows_subject and (case == "possessive" or pronoun == "it")
        ):
            return
        if antecedent.form == "pronoun" and case == "possessive":
            return  # a pronoun has just passed these checks
        for rival in self.others(mention, antecedent.number - 1):
            is_salient = rival.is_subject or (
                not is_bound and (rival.is_named or rival.kind == "person")
            )
            if is_salient and (pronoun != "it" or (rival.is_named and rival.is_subject)):
                yield rival

    def _discussed(self, mention: Mention, antecedent: Mention) -> Iterator[Rival]:
        """The people in the sentence before: its subject, and its object if the entity is new."""
        number, previous = antecedent.number - 1, antecedent.previous
        is_new = previous is None or previous.number < number
        for rival in self.others(mention, number):
            is_central = rival.is_subject or (is_new and not rival.preposition)
            if is_central and rival.kind in ("person", "unknown"):
                yield rival

    def _has_other_pronoun(self, mention: Mention, antecedent: Mention, pronoun: str) -> bool:
        """In "Y came. X hit him. He fled", the pronoun that the author typed is the rival."""
        typed = [
            (number, index)
            for number in range(antecedent.number, mention.number + 1)
            for index, token in enumerate(self._sentences[number].tokens)
            if ENGLISH.pronouns.nominatives.get(token.word) == pronoun
            and "sel" not in token.word
            and (number, index) < (mention.number, mention.index)
        ]
        if pronoun == "it" or not typed:
            return False
        if any(
            number == antecedent.number and _is_other_party(antecedent, index)
            for number, index in typed
        ):
            return True
        earlier = range(antecedent.number - _REACH_OF_A_PRONOUN, antecedent.number)
        rivals = (rival for number in earlier for rival in self.others(mention, number))
        return any(pronoun in r.pronouns and r.kind in ("person", "unknown") for r in rivals)


def _is_named_in_opening(mention: Mention, antecedent: Mention) -> bool:
    """In "Asked whether X would stand, she smiled", the one who is asked is not X."""
    if antecedent.number != mention.number or antecedent.form == "pronoun":
        return False
    if not mention.is_main_subject or mention.neighbour(-1).text != ",":
        return False
    sentence = mention.sentence
    first = sentence.after(-1)
    first += sentence[first].part in ("conjunction", "preposition")  # when asked, on hearing
    is_participle = bool(lexicon.forms(sentence[first].word) & {"participle", "ing"})
    return sentence[first].part in VERBS or (sentence[first].part == "adjective" and is_participle)


def _is_other_party(mention: Mention, index: int) -> bool:
    """Whether a pronoun cannot be the mention's entity: "X hit him", or "he hit X"."""
    token = mention.sentence[index]
    if index < mention.index:
        return token.word in ("he", "she", "they") and mention.position.case == "object"
    between = mention.sentence.tokens[mention.index + 1 : index]
    is_object = token.part == "pronoun" and token.word in ("him", "her", "them")
    return (
        is_object
        and mention.is_subject
        and all(t.part in (*VERBS, "adverb", "preposition") for t in between)
    )


def _anchor(mention: Mention) -> Mention:
    """The entity's mention as subject of this sentence, or else the last that is no pronoun."""
    chain = [mention]
    while (earlier := chain[-1].antecedent) and earlier.number == mention.number:
        chain.append(earlier)
    named = next((link for link in chain if link.form != "pronoun"), chain[-1])
    return next((link for link in chain if link.is_main_subject), named)


def _is_in_aside(rival: Rival, subject: Mention) -> bool:
    """Whether it stands between a subject and its verb, as in "Halden (NYSE: HAL) said"."""
    between = subject.sentence.tokens[subject.index + 1 : rival.end]
    is_aside = bool(between) and between[0].text in (",", "(")
    return (
        is_aside
        and not any(token.part == "finite" for token in between)
        and subject.sentence[rival.end + 1].part != "finite"
    )


def _is_ruled_out(
    rival: Rival, number: int, voice: int, mention: Mention, antecedent: Mention
) -> bool:
    """`number` is the rival's sentence, and `voice` is its quotation."""
    place, is_bound = mention.position, antecedent.number == mention.number
    if voice != mention.token.quotation:
        # Nobody is "he" in their own words, or to the one who quotes them.
        is_speaker = (
            is_verb_in(mention.sentence[place.verb].word, words.VERBS_OF_SPEECH)
            and mention.neighbour(-1).part == "closing"
        )
        if (is_speaker and voice) or (
            not voice and (antecedent.is_main_subject or antecedent.form == "pronoun")
        ):
            return True
    if number != mention.number:
        is_aside = number == antecedent.number and _is_in_aside(rival, antecedent)
        return is_aside and mention.referent.kind != "person"
    if rival.end > mention.index:
        return is_bound or not (rival.is_named and _may_point_forward(mention, rival))
    if place.case == "object" and _is_own_subject(mention.sentence, rival, mention.index):
        return True
    if acts_on_both(rival, mention) or is_appointed(rival, mention):
        return True
    if is_bound and antecedent.is_main_subject and _is_in_aside(rival, antecedent):
        return place.case == "possessive" or rival.kind != "person"
    if _is_listener(rival, mention, antecedent) or _is_achievement(mention, antecedent):
        return True
    if rival.end < mention.index - 2 and _is_reason(mention):
        return True
    precedes_subject = is_bound and antecedent.is_subject and rival.end < antecedent.index
    return (
        precedes_subject
        and not rival.is_subject
        and (place.case == "possessive" or not rival.is_named or rival.preposition == "of")
    )


def _is_listener(rival: Rival, mention: Mention, antecedent: Mention) -> bool:
    """In "X told the officer that he had seen nothing", he is not the officer."""
    sentence = mention.sentence
    governor = sentence[phrase_start(sentence, rival.end) - 1]
    return (
        governor.word in ("told", "tells")
        and sentence.after(rival.end) + (sentence[rival.end + 1].word == "that") == mention.index
        and is_reported_by(mention, antecedent)
        and (rival.text.lower() in words.LISTENERS or is_about_oneself(mention))
    )


def _is_achievement(mention: Mention, subject: Mention) -> bool:
    """Whether it is the subject's, as in "X beat Y to reach her first final"."""
    if subject.number != mention.number or not subject.is_main_subject:
        return False
    between = mention.sentence.tokens[subject.index + 1 : mention.index - 1]
    verbs = [token.word for token in between if token.part in VERBS]
    return (
        mention.position.case == "possessive"
        and mention.neighbour(-2).word == "to"
        and mention.neighbour(-1).word in words.VERBS_OF_ACHIEVING
        and len(verbs) == 1
        and is_verb_in(verbs[0], _DEFEATING)
    )


def _is_reason(mention: Mention) -> bool:
    """Whether it is the object's, as in "Y thanked X for her work"."""
    earlier = mention.previous
    if earlier is None or earlier.token is not mention.neighbour(-2):
        return False
    verb = earlier.neighbour(-1).word
    # "Y blamed X for her fall" may be about either.
    is_judged = is_verb_in(verb, words.VERBS_OF_JUDGING - {"blame", "thank"}) or (
        is_verb_in(verb, frozenset(["thank"])) and mention.neighbour(1).word in words.SERVICES
    )
    is_owner = mention.position.case == "possessive" and mention.neighbour(1).word != "own"
    preposition = "on" if is_verb_in(verb, frozenset(["congratulate", "compliment"])) else "for"
    return is_judged and is_owner and mention.neighbour(-1).word == preposition


def _may_point_forward(mention: Mention, rival: Rival) -> bool:
    """ "After he was arrested, Y spoke" and "His mother said that Y was ill" are about Y."""
    is_early = not any(token.part == "finite" for token in mention.sentence.tokens[: mention.index])
    is_fronted = (
        mention.sentence[0].part == "conjunction"
        or mention.sentence[0].word in words.CONJUNCTIONS_OR_PREPOSITIONS
    )
    if mention.is_main_subject or not (is_early or is_fronted):
        return False
    return rival.is_subject


def _is_own_subject(sentence: Sentence, rival: Rival, index: int) -> bool:
    """Whether the rival would have been "himself" or "herself" here."""
    following = sentence.after(rival.end)
    has_infinitive = sentence[following].word == "to" and sentence[following + 1].part == "verb"
    has_relative = "who" in (sentence[following].word, sentence[following + 1].word)
    has_verb = sentence[following].part == "finite" and not rival.preposition
    if not (has_verb or has_relative or (has_infinitive and rival.preposition in ("", "for"))):
        return False
    is_object = not (has_verb or rival.is_subject)
    return binding(sentence, rival.end, index, is_object) == "reflexive"
