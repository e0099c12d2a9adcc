"""All the names of a text, in the slots and outside them, by the words that they share."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from regbench.generation.outside_words import name_ending_at
from regbench.generation.reading.referents import Referent
from regbench.generation.syntax import Node
from regbench.language.en.generation import lexicon, names, words

_MOST_COMPARED = 50  # names with one word; with more, that word tells nobody apart


class Bearer(NamedTuple):
    name: str
    referent: Referent | None  # none for a name outside the slots


def words_of(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.lower())) - {"the"}


class Namesakes:
    def __init__(self, trees: Sequence[Sequence[Node]]) -> None:
        nodes = [node for tree in trees for node in tree]
        bearers = [Bearer(n.slot.referent.name, n.slot.referent) for n in nodes if n.slot]
        bearers += [Bearer(name, None) for name in map(name_ending_at, nodes) if name]
        self._by_word: dict[str, list[Bearer]] = defaultdict(list)
        for bearer in dict.fromkeys(bearers):
            for word in words_of(bearer.name):
                self._by_word[word].append(bearer)

    def _with_words(self, sought: set[str]) -> list[Bearer]:
        fewest = min((self._by_word.get(word, []) for word in sought), key=len, default=[])
        if len(fewest) > _MOST_COMPARED:
            return [Bearer("many others", None)]
        return [bearer for bearer in fewest if sought <= words_of(bearer.name)]

    def only_bearer(self, name: str, met: Container[Referent]) -> Referent | None:
        """Find the one entity that a name typed without brackets can mean.

        The whole name counts anywhere, and a short one only for an entity that has been met.
        """
        bearers = self._with_words(words_of(name))
        referent = next((bearer.referent for bearer in bearers if bearer.referent), None)
        if referent is None or not all(_is_own(bearer, referent) for bearer in bearers):
            return None
        is_surname = referent.kind == "person" and referent.name.endswith(f" {name}")
        shorts = (referent.stated.get("short"), names.without_legal_form(referent.name))
        is_short = referent in met and (is_surname or name in shorts)
        return referent if is_short or words_of(name) == words_of(referent.name) else None

    def other_bearer(self, referent: Referent, short: str) -> str:
        """Return the name of someone or something else that this short name would fit."""
        titles = words_of(short) & words.TITLES
        core = (words_of(short) - titles) or titles
        for bearer in self._with_words(core):
            other = bearer.referent
            pronouns = {
                names.usual_pronoun(short),
                other.pronoun if other else names.usual_pronoun(bearer.name),
            }
            is_other_gender = bool(titles) and pronouns == {"he", "she"}  # Mrs Ellery is not John
            kind = other.kind if other else names.kind_of_name(bearer.name)
            is_only_near = (
                kind == "place" and referent.kind != "place" and words_of(bearer.name) != core
            )
            # Beside Mr Tom Brack, the slots of Joe Brack never give "Mr Brack".
            is_untitled = other is not None and bool(titles & words_of(referent.name))
            if other and is_untitled:
                called = words_of(f"{other.name} {other.stated.get('short', '')}")
                is_untitled = called.isdisjoint(words.TITLES) and called != core
            if not (_is_own(bearer, referent) or is_other_gender or is_only_near or is_untitled):
                return bearer.name
        return ""


def _is_own(bearer: Bearer, referent: Referent) -> bool:
    """Say whether a name is the entity's: Lang is Rory Lang's, but Mr Lang may be his father's."""
    if bearer.referent:
        return bearer.referent is referent
    is_common = bearer.name in lexicon.listed("place names") or bearer.name.lower() in words.TIMES
    if is_common and bearer.name != referent.name:
        return False  # London and May
    return words_of(bearer.name) <= words_of(f"{referent.name} {referent.stated.get('short', '')}")
