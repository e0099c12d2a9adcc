"""What ties a slot to the earlier mentions that a pronoun in it would point to."""

from regbench.generation.analysis import Gap
from regbench.generation.binding import clause_of, doers
from regbench.generation.phrases import Phrase
from regbench.generation.syntax import SUBJECTS

_FARTHEST_ANTECEDENT = 20  # mentions of the entity that are passed over, as they are in quotations


def antecedent_of(phrase: Phrase) -> Phrase | None:
    """Return the entity's last mention in the same voice: the author's, or one quotation's."""
    earlier = phrase.previous
    for _ in range(_FARTHEST_ANTECEDENT):
        if earlier is None or earlier.voice == phrase.voice:
            return earlier
        earlier = earlier.previous
    return None


class Link:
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
