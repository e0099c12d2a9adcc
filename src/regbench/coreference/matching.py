"""Setting a resolver's chains against those of a text's slots.

Resolvers differ in where they end a mention and in whether they give singletons. Neither says
anything about a system, so mentions are matched by their heads and singletons are left out.

Unmarked mentions in a chain with a slot count as wrong, or a resolver that links everything would
be perfect on GREC-MSR. So a right link to a mention that is no slot counts as wrong too, whichever
system wrote the text.
"""

from collections.abc import Sequence

from regbench.coreference.finished_texts import FinishedText
from regbench.coreference.resolver import Chains, WordRange, words_of
from regbench.evaluation.coreference import chain_counts, chain_scores, without_repeats
from regbench.language.registry import ENGLISH

_REFLEXIVES = {paradigm.reflexive for paradigm in ENGLISH.pronouns.third_person}
_AFTER_HEAD = ENGLISH.resolvers.after_head | ENGLISH.pronouns.relative | _REFLEXIVES


def head_of(mention: WordRange, words: Sequence[str]) -> int:
    """Find the last word before any preposition, clause or comma. No tagger has a say in it."""
    start, end = mention
    head = start
    for place in range(start + 1, end):
        word = ENGLISH.pronouns.folded(words[place])
        if word in _AFTER_HEAD and words[place - 1] != "-":
            break
        if word not in ENGLISH.possessive_endings and any(map(str.isalnum, word)):
            head = place
    return head


def matched_slots(
    finished: FinishedText, mentions: Sequence[WordRange]
) -> dict[WordRange, WordRange]:
    """Match mentions to slots with the same head, one to one and the most alike first."""
    words = words_of(finished.text)
    by_head: dict[int, list[WordRange]] = {}
    for slot in (slot for chain in finished.chains for slot in chain if slot[0] >= 0):
        by_head.setdefault(head_of(slot, words), []).append(slot)
    pairs = sorted(
        (abs(slot[0] - mention[0]) + abs(slot[1] - mention[1]), mention, slot)
        for mention in mentions
        for slot in by_head.get(head_of(mention, words), ())
    )
    matches: dict[WordRange, WordRange] = {}
    taken = set()
    for _, mention, slot in pairs:
        if mention not in matches and slot not in taken:
            matches[mention] = slot
            taken.add(slot)
    return matches


def chains_with_slots(finished: FinishedText, chains: Chains) -> Chains:
    """Keep a resolver's chains that touch a slot, with each slot in place of its mention.

    Only slots are marked, so nothing is known of the other chains. Those that are kept have all
    their mentions, except a further one inside a slot, such as "himself" in "Smith himself".
    """
    linked = [chain for chain in chains if len(set(chain)) > 1]
    matches = matched_slots(finished, [mention for chain in linked for mention in chain])
    slot_ends: dict[int, int] = {}  # for each word in a slot, where the widest such slot ends
    for start, end in sorted((s for chain in finished.chains for s in chain), key=lambda s: s[1]):
        slot_ends.update(dict.fromkeys(range(start, end), end))
    touching = (
        [matches.get(m, m) for m in chain if m in matches or slot_ends.get(m[0], 0) < m[1]]
        for chain in linked
        if any(mention in matches for mention in chain)
    )
    return [chain for chain in without_repeats(touching) if len(chain) > 1]


def score_text(finished: FinishedText, chains: Chains) -> dict[str, float] | None:
    """Score a resolver's chains on one text, or return None if no entity has two slots."""
    key = [chain for chain in finished.chains if len(chain) > 1]
    if not key:
        return None
    return chain_scores(chain_counts(without_repeats(key), chains_with_slots(finished, chains)))
