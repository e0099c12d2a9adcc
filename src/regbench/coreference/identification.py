"""The metric `identified`: whether a slot's resolved chain says who is meant.

Slots inside GREC-NEG's expressions are not counted, since their number depends on the system.
"""

from itertools import accumulate

from regbench.coreference.finished_texts import FinishedText
from regbench.coreference.matching import chains_with_slots
from regbench.coreference.naming import Names, wording_of
from regbench.coreference.resolver import Chains, WordRange, words_of

_STRANGER = object()  # an entity that has no slot, or an invented one


def _sentence_openers(finished: FinishedText) -> set[int]:
    """Find the first word of each sentence and quotation, whose capital shows nothing."""
    words = words_of(finished.text)
    openers = set(accumulate(map(len, finished.text), initial=0))
    for place, word in enumerate(words):
        if not any(map(str.isalnum, word)) and (place in openers or word in "\"'`\u201c\u2018:"):
            openers.add(place + 1)
    return openers


def are_identified(finished: FinishedText, chains: Chains, names: Names) -> list[bool]:
    """Say of each slot whether its chain has a mention that names its entity, and none for another.

    A slot that the resolver linked to nothing is a chain of its own.
    """
    words, openers = words_of(finished.text), _sentence_openers(finished)
    proper = {word for place, word in enumerate(words) if place not in openers}

    def named(mention: WordRange) -> object:
        written = tuple(words[slice(*mention)])
        if not (wording := wording_of(written)):
            return None
        if label := names.named(wording):
            return label
        has_capital = wording.is_proper and (len(written) > 1 or written[0] in proper)
        return _STRANGER if has_capital and names.is_unknown(wording) else None

    by_mention = {place: {named(place)} - {None} for _, place in finished.targets}
    for chain in chains_with_slots(finished, chains):
        by_mention |= dict.fromkeys(chain, set(map(named, chain)) - {None})
    return [by_mention[place] == {names.labels[key]} for key, place in finished.targets]
