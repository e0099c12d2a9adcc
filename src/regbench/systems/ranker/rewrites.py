"""Rewrites of a label: a chain of edits, with words around it. They suit any label."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from regbench.language.record import Language
from regbench.language.tokens import normalise
from regbench.systems.ranker.edits import variants

_MOST_REWRITES = 150
_MOST_ADDED_WORDS = 3


class Rewrite(Struct, frozen=True, array_like=True):
    before: str
    edits: tuple[str, ...]
    after: str

    def around(self, core: str, language: Language) -> str:
        is_indefinite = self.before in language.determiners.indefinite
        before = language.indefinite_article(core) if is_indefinite else self.before
        return " ".join(filter(None, [before, core, self.after]))

    def __str__(self) -> str:
        added = [
            f'"{words}" {side} it'
            for words, side in ((self.before, "before"), (self.after, "after"))
            if words
        ]
        return ", ".join([" ".join(["the label", *self.edits[:1]]), *self.edits[1:], *added])


@lru_cache(maxsize=2**16)
def rewrite_for(label: str, expression: str, language: Language) -> Rewrite | None:
    """Find the simplest rewrite that gives a normalised expression, if any does."""
    matches: list[tuple[int, int, int, Rewrite]] = []
    for text, edits in variants(label, language).items():
        before, core, after = f" {expression} ".partition(f" {normalise(text, language)} ")
        added = before.split() + after.split()
        if core and len(added) <= _MOST_ADDED_WORDS and all(word.isalpha() for word in added):
            indefinite = language.determiners.indefinite
            before = indefinite[0] if before.strip() in indefinite else before.strip()
            rewrite = Rewrite(before, edits, after.strip())
            matches.append((len(added), len(edits), len(matches), rewrite))
    return min(matches)[-1] if matches else None


def learn_rewrites(
    examples: Iterable[tuple[str, str]], min_entities: int, language: Language
) -> list[Rewrite]:
    """Learn rewrites from (label, normalised expression) pairs, and list the most useful first.

    A rewrite's use is the mean share of an entity's expressions that it gives, where it applies.
    """
    by_label: defaultdict[str, Counter[Rewrite | None]] = defaultdict(Counter)
    for label, expression in examples:
        by_label[label][rewrite_for(label, expression, language)] += 1
    shares: defaultdict[Rewrite, list[float]] = defaultdict(list)
    for counts in by_label.values():
        for rewrite, count in counts.items():
            if rewrite is not None:
                shares[rewrite].append(count / counts.total())
    applies = Counter(edits for label in by_label for edits in variants(label, language).values())
    use = {
        r: sum(by_owner) / (applies[r.edits] + 5)
        for r, by_owner in shares.items()
        if len(by_owner) >= min_entities
    }
    ordered = sorted(use, key=lambda rewrite: -use[rewrite])
    return list(dict.fromkeys([Rewrite("", (), ""), *ordered]))[:_MOST_REWRITES]
