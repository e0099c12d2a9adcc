"""The noun phrase for a slot that gets no pronoun: a name, a short name or a description."""

import re
from collections import Counter
from itertools import accumulate

from regbench.generation.analysis import Analysis, Gap
from regbench.generation.descriptions import described
from regbench.generation.reading.referents import Referent
from regbench.generation.syntax import Node
from regbench.language.en.generation import lexicon, names, words

_FORGOTTEN_AFTER = 25  # sentences without a mention
_DESCRIBED_WITHIN = 3  # sentences after a mention


def short_form(gap: Gap) -> str:
    """Return the author's short name, or else what the name's own words allow."""
    referent, last = gap.referent, gap.node.at(-1)
    if "short" in referent.stated:
        return referent.stated["short"]
    name = names.without_qualifier(referent.name)
    if noun := re.fullmatch(r"[Aa]n? ([a-z\d].*)", name):  # a second "a customer" would be another
        return f"the {noun[1]}"
    if referent.kind == "person":
        is_whole = referent.is_plural and referent.verb_number != "singular"
        is_whole |= referent.stated.get("type") in words.ANIMALS
        has_title = (
            last.word != last.token.text and not last.slot and names.is_title(last.token.text)
        )
        return name if is_whole else names.short_personal_name(name, last.word * has_title)
    if referent.kind == "organisation":
        return names.without_legal_form(name)
    return name.partition(", ")[0] if referent.kind == "place" else name


def _follows_given_name(node: Node) -> bool:
    """Say whether it is as in "Ann and [[Tom Brack]]", where Ann is a Brack too."""
    first, before = node.at(-2), node.at(-3)
    is_alone = before.tag not in ("NNP", "CD") and first.word not in words.TIMES
    is_given = first.tag == "NNP" and not first.slot and lexicon.is_given_name(first.word)
    return node.at(-1).word in ("and", "&") and is_alone and is_given


def _is_the_name_itself(node: Node) -> bool:
    """Say whether a text gives the name, as in "born X" or "known as X", rather than uses it."""
    last, following = node.at(-1), node.at(1)
    if last.token.mark == "opening" and (not following or following.token.mark == "closing"):
        return True
    is_given = last.word in words.RELATIONS | words.GREETINGS
    is_given |= bool({(last.word,), (node.at(-2).word, last.word)} & words.BEFORE_WHOLE_NAMES)
    is_given |= last.word == "named" and following.word not in ("as", "in", "captain")
    is_given |= following.word.rstrip(".") in words.GENERATIONS
    is_given |= last.word == "," and following.word in (".", "!") and node.index <= 3
    return is_given and not node.is_owner and node.at(-2).word != "-"


class Naming:
    """Where in a text a short name or a description is safe."""

    def __init__(self, text: Analysis) -> None:
        self._text = text
        self._uses = Counter(
            (attribute, value.lower())
            for referent in dict.fromkeys(gap.referent for gap in text.gaps)
            for attribute, value in [("name", referent.name), *referent.stated.items()]
        )
        self._shares_surname = {gap.referent for gap in text.gaps if _follows_given_name(gap.node)}
        self._headings = [0, *accumulate(sentence.is_heading for sentence in text.sentences)]

    def is_shared(self, referent: Referent, attribute: str) -> bool:
        """Say whether another entity has the same name, short name or description."""
        value = referent.name if attribute == "name" else referent.stated[attribute]
        return self._uses[attribute, value.lower()] > 1

    def is_introduced(self, gap: Gap) -> bool:
        """Say whether the reader has met the whole name, in this section and not long ago."""
        number, previous = gap.phrase.number, gap.phrase.previous
        if previous is None or number - previous.number > _FORGOTTEN_AFTER:
            return False
        is_same_section = self._headings[number + 1] == self._headings[previous.number]
        return previous.number == number or is_same_section

    def short_fault(self, gap: Gap, short: str) -> str:
        """Say why the short name cannot stand here, or nothing if it can."""
        referent, last, is_last = gap.referent, gap.node.at(-1), not gap.node.at(1)
        is_stated = "short" in referent.stated
        if last.word in ("a", "an") and short[:1] != referent.name[:1]:
            return "the article before it may not fit"
        if is_last and referent.name.endswith(".") and not short.endswith("."):
            return "its full stop ends the sentence"
        is_signature = is_last and (not last or last.word == ":")
        if is_signature or (not is_stated and _is_the_name_itself(gap.node)):
            return "it is the name itself that is meant"
        other = self._text.namesakes.other_bearer(referent, short)
        if not is_stated:
            if referent in self._shares_surname:
                return "someone else shares the surname"
            other = other or self._relation(gap)
        elif self.is_shared(referent, "short"):
            return "another entity has that short name"
        # The author of a table cannot know which other people are named in each text.
        elif (
            referent.kind != "person"
            or self.is_shared(referent, "name")
            or (other and names.kind_of_name(other) not in ("person", "unknown"))
        ):
            return ""
        return other and f"it could also mean {other}"

    def _relation(self, gap: Gap) -> str:
        """Find "his brother Joe" nearby, who probably has the same surname."""
        number = gap.phrase.number
        for node in (n for tree in self._text.trees[max(number - 1, 0) : number + 1] for n in tree):
            name = node.at(2 if node.at(1).word == "," else 1)
            if node.word in words.RELATIONS and name.tag == "NNP" and name.at(1).tag != "NNP":
                is_alike = {lexicon.pronoun_of(node.word), gap.referent.pronoun} != {"he", "she"}
                if is_alike and not name.slot and gap.referent.kind == "person":
                    return name.token.text
        return ""

    def can_describe(self, gap: Gap) -> bool:
        """Say whether it is the description's turn, and nobody else nearby could fit it."""
        referent, phrase, previous = gap.referent, gap.phrase, gap.phrase.previous
        if "description" not in referent.stated or self.is_shared(referent, "description"):
            return False
        is_speaker = gap.node.at(-2).token.mark == "closing" and gap.node.at(1).word == "."
        if previous is None or (gap.position.fault and not is_speaker):
            return False
        if self.is_shared(referent, "name") and "short" not in referent.stated:
            return True
        if (
            previous.voice != phrase.voice
            or not 0 < phrase.number - previous.number <= _DESCRIBED_WITHIN
        ):
            return False
        named = previous
        while (
            named.form == "pronoun"
            and named.previous
            and previous.number - named.number < _DESCRIBED_WITHIN
        ):
            named = named.previous
        noun = referent.stated["description"].split()[-1].lower()
        nearby = self._text.phrases[previous.number : phrase.number + 1]
        others = [p for phrases in nearby for p in phrases if p.referent is not referent]
        is_explained = any(
            node.word == noun and (bearer := described(node).slot) and bearer.referent is referent
            for tree in self._text.trees[
                max(previous.number - _DESCRIBED_WITHIN, 0) : phrase.number
            ]
            for node in tree
        )
        has_rival = any(
            other.kind == referent.kind
            or (other.form == "name" and "unknown" in (other.kind, referent.kind))
            for other in others
            if other.form != "pronoun" or other.referent
        )
        is_taken = any(other.text.lower() == noun for other in others)
        return named.form != "description" and not is_taken and (is_explained or not has_rival)
