"""The expression for one slot: the author's choice, else the best one that passes the checks."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from regbench.generation.advice import Advice
from regbench.generation.analysis import Analysis, Gap, inflected
from regbench.generation.binding import clause_of, doers
from regbench.generation.fitting import fitted, opens_sentence
from regbench.generation.links import antecedent_of
from regbench.generation.naming import Naming, short_form
from regbench.generation.phrases import Phrase
from regbench.generation.positions import NAME_ITSELF, verb_after, verb_number
from regbench.generation.reading.referents import Referent
from regbench.generation.rivals import doubt
from regbench.generation.syntax import SUBJECTS, Node


class Decision(NamedTuple):
    form: str  # name, short, description or pronoun
    text: str
    reason: str
    ending: str = ""


def _pronoun(gap: Gap) -> str | None:
    """Return the entity's pronoun. A sentence that begins "Halden have" goes on with "their"."""
    earlier = filter(gap.node.has_referent_of, gap.node.tree[: gap.node.index])
    if gap.referent.pronoun == "it" and "plural" in map(verb_number, earlier):
        return "they" if gap.referent.kind == "organisation" else None
    return gap.referent.pronoun


def _is_reflexive(gap: Gap) -> bool:
    return gap.binding == "reflexive" and not gap.position.fault and bool(_pronoun(gap))


def _agreement_fault(node: Node, pronoun: str) -> str:
    """Say why a subject's verbs, which are never changed, do not fit the pronoun."""
    verb = verb_after(node)
    if pronoun == "they":
        later = (c for c in node.head.children if c.relation == "conj" and not c.child(*SUBJECTS))
        verbs = [verb, *(other.first_verb for other in (node.head, *later))]
        is_singular = any(v.tag == "VBZ" or v.word in ("is", "was", "has", "does") for v in verbs)
        is_singular |= not node.relation and verb.word.endswith("s")  # there is no parse
        return "its verb is singular" if is_singular else ""
    # The tagger takes "he put" for a plural too, and "if he were" is none.
    is_sure = verb.lemma == "be" and node.at(-1).word not in ("if", "though", "unless", "wished")
    is_plural = verb_number(node) == "plural" and (is_sure or pronoun == "it")
    return "its verb is plural" if is_plural else ""


def _grammar_fault(gap: Gap, pronoun: str) -> str:
    case = gap.position.case
    if gap.position.fault:
        return gap.position.fault
    if gap.binding == "unsure":
        return "its case is not known" if case == "reflexive" else "it may need a reflexive"
    if case == "independent" and pronoun == "it":
        return '"its" cannot stand alone'
    is_sole_subject = case == "subject" and not gap.node.child("conj")
    return _agreement_fault(gap.node, pronoun) if is_sole_subject else ""


def _need_of_pronoun(phrase: Phrase) -> str:
    """Say why a name would be clumsy or wrong here, whatever the system says."""
    antecedent = antecedent_of(phrase)
    if antecedent and antecedent.number == phrase.number:
        return "it was mentioned in this sentence, and has no rival"
    if antecedent and antecedent.number == phrase.number - 1:
        if antecedent.form != "pronoun":
            return "it was named in the last sentence, and has no rival"
        if antecedent.role == "owner":
            return "it is still the topic, and has no rival"
    return ""


def _clashing(gap: Gap) -> Iterator[Phrase]:
    """Yield the earlier "he" or "the chef" of a clause, from whom a name would seem to differ."""
    phrase, earlier = gap.phrase, antecedent_of(gap.phrase)
    is_predicate = gap.node.relation in ("attr", "oprd") or gap.node.preposition.word == "as"
    if phrase.form == "pronoun" or is_predicate or gap.position.fault == NAME_ITSELF:
        return
    path = [phrase.node, *phrase.node.ancestors()]
    while earlier and earlier.number == phrase.number:
        clause = clause_of(earlier.node)
        between = path[: path.index(clause)] if clause in path else []
        is_apart = any(n.relation in ("conj", "parataxis") and n.child(*SUBJECTS) for n in between)
        is_above = between and not is_apart and earlier.role != "owner"
        # "X said that he had told Y to use X's van" is clear, as the name comes first too.
        named = antecedent_of(earlier)
        if named and named.form != "pronoun" and named.node in doers(clause.head):
            is_above = is_above and (phrase.role != "owner" or clause_of(phrase.node) is clause)
        if (earlier.form == "pronoun" and is_above) or earlier.form == "description" != phrase.form:
            yield earlier
        earlier = antecedent_of(earlier)


class _Chooser:
    def __init__(self, text: Analysis) -> None:
        self._text, self._naming = text, Naming(text)
        self._first_named: dict[Referent, Phrase] = {}
        # A pronoun may have to come before the first name: "Representing herself, X denied it".
        pronouns = {
            gap.phrase
            for gap in text.gaps
            if gap.slot.form in ("pronoun", "reflexive") or _is_reflexive(gap)
        }
        for phrase in (p for phrases in text.phrases for p in phrases):
            if phrase.referent and phrase.form == "name" and phrase not in pronouns:
                self._first_named.setdefault(phrase.referent, phrase)

    def choose_in_sentence(self, gaps: Sequence[tuple[Gap, Advice]]) -> Iterator[Decision]:
        """Choose until no pronoun is left before a name, as in "She said that Leith had lied"."""
        barred: set[Phrase] = set()
        while True:
            decisions = []
            for gap, advice in gaps:
                decisions.append(self._choose(gap, advice, gap.phrase in barred))
                gap.phrase.form = decisions[-1].form
            clashing = {earlier for gap, _ in gaps for earlier in _clashing(gap)}
            if clashing <= barred:
                break
            barred |= clashing
        for (gap, _), (form, text, reason, _) in zip(gaps, decisions, strict=True):
            is_opening = self._opens(gap)
            if is_opening is None:
                is_opening = gap.phrase.is_main_subject or not gap.node.at(-1)
            text, ending = fitted(gap, text, form == "pronoun", is_opening)
            yield Decision(form, text, reason, ending)

    def _opens(self, gap: Gap) -> bool | None:
        number = gap.phrase.number
        goes_on = number and self._text.sentences[number - 1].paragraph == gap.sentence.paragraph
        return opens_sentence(gap.node, self._text.trees[number - 1] if goes_on else ())

    def _choose(self, gap: Gap, advice: Advice, is_named_later: bool) -> Decision:
        if gap.slot.form:
            return _as_told(gap)
        pronoun, place = _pronoun(gap), gap.position
        if pronoun and _is_reflexive(gap):
            reason = (
                "it stresses the subject"
                if place.case == "reflexive"
                else "it is the subject of the same clause"
            )
            return Decision("pronoun", inflected(pronoun, "reflexive"), reason)
        if self._first_named[gap.referent] is gap.phrase:
            return Decision(
                "name", gap.referent.name, f"the first mention; the system: {advice.reason}"
            )
        if pronoun is None:
            return self._noun_phrase(gap, "its pronoun is not known", is_named_later)
        if gap.referent.is_singular_they and not place.fault and verb_number(gap.node) == "plural":
            return Decision("pronoun", "they", "its verb is plural, so a name cannot stand")
        word = inflected(pronoun, place.case)
        fault = (
            _grammar_fault(gap, pronoun)
            or ("it may or may not begin a sentence" if self._opens(gap) is None else "")
            or doubt(self._text, gap, pronoun)
            or ("its name follows, and would seem to be another's" if is_named_later else "")
        )
        if fault:
            return self._noun_phrase(gap, f'not "{word}": {fault}', is_named_later)
        if (need := _need_of_pronoun(gap.phrase)) or advice.is_pronoun:
            return Decision("pronoun", word, need or f"the system: {advice.reason}")
        return self._noun_phrase(gap, f"the system: {advice.reason}", is_named_later)

    def _noun_phrase(self, gap: Gap, reason: str, is_named_later: bool) -> Decision:
        referent, naming = gap.referent, self._naming
        if not naming.is_introduced(gap):
            return Decision(
                "name", referent.name, f"{reason}; the whole name after a heading or a gap"
            )
        if not is_named_later and naming.can_describe(gap):
            return Decision("description", referent.stated["description"], reason)
        short = short_form(gap)
        if short != referent.name:
            if not (fault := naming.short_fault(gap, short)):
                return Decision("short", short, reason)
            reason += f'; not "{short}": {fault}'
        if naming.is_shared(referent, "name"):
            reason += "; another entity has this name too"
        return Decision("name", referent.name, reason)


def _as_told(gap: Gap) -> Decision:
    referent, form = gap.referent, gap.slot.form
    reason = f"the author wrote form={form}"
    if form in ("pronoun", "reflexive") and referent.pronoun:
        is_reflexive = "reflexive" in (form, gap.binding)
        case = "reflexive" if is_reflexive else gap.position.case.replace("reflexive", "object")
        return Decision("pronoun", inflected(referent.pronoun, case), reason)
    texts = {"short": short_form(gap), "description": referent.stated.get("description")}
    return Decision(form, texts.get(form) or referent.name, reason)


def choose(text: Analysis, advice: Sequence[Advice]) -> Iterator[Decision]:
    """Yield the expression for each slot, as it is to be written."""
    chooser = _Chooser(text)
    for _, gaps in groupby(zip(text.gaps, advice, strict=True), lambda pair: pair[0].phrase.number):
        yield from chooser.choose_in_sentence(list(gaps))
