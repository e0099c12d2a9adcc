"""The features of the learned resolver, for each mention and its links to earlier ones."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regbench.coreference.candidates import (
    DESCRIPTION,
    NAME,
    PERSONAL,
    POINTING,
    RELATIVE,
    Candidate,
    Phrase,
)
from regbench.language.registry import ENGLISH

Indices = NDArray[np.intp]
CLASSES = (NAME, DESCRIPTION, RELATIVE, POINTING, *ENGLISH.pronouns.paradigms)
_PRONOUNS = ("", *ENGLISH.pronouns.paradigms)
_ROLES = ("subject", "possessive", "modifier", "predicate", "prepositional", "other")
_NEAREST = 30  # a mention may link to so many before it,
_MATCHING = 6  # and to so many more that share a word with it, and to the first of the text
_VALUES = 64  # that a feature of a link can have
_LINK_FEATURES = 10
LINK_WEIGHTS = _LINK_FEATURES * len(CLASSES) ** 2 * _VALUES


class Links(NamedTuple):
    """The possible links of a text's mentions, and their features."""

    classes: Indices  # [mentions]
    antecedents: Indices  # [mentions, choices], with -1 where there is no such choice
    features: Indices  # [mentions, choices, features], as places among LINK_WEIGHTS


def phrase_cues(phrase: Phrase) -> list[str]:
    """List the cues that a phrase has by itself. Every phrase has equally many."""
    kind = phrase.kind
    return [
        f"class {kind} {phrase.pronoun}",
        f"head {phrase.head if kind != NAME else ''}",
        f"shape {kind} {phrase.determiner} {min(len(phrase.words), 3)}",
        f"number {phrase.head_tag} {phrase.determiner}",
        f"role {kind} {phrase.role}",
        f"before {phrase.before}",
        f"after {phrase.after}",
        f"tag before {kind} {phrase.tag_before}",
        f"tag after {kind} {phrase.tag_after}",
    ]


def text_cues(candidates: Sequence[Candidate]) -> list[tuple[str, ...]]:
    """List, for each mention, the cues that depend on the rest of its text."""
    heads = Counter(candidate.phrase.head for candidate in candidates)
    opening = set(candidates[0].phrase.words)
    predicates = [c.phrase.head for c in candidates if c.phrase.role == "predicate"][:1]
    seen: set[str] = set()
    cues: list[tuple[str, ...]] = []
    for number, (phrase, sentence, _) in enumerate(candidates):
        echo = phrase.head in opening, opening.issuperset(phrase.words), phrase.head in predicates
        cues.append(
            (
                f"frequency {phrase.kind} {min(heads[phrase.head].bit_length(), 4)}",
                f"place {phrase.kind} {min(number, 2)} {min(sentence, 2)}",
                f"opening {phrase.kind} {echo}",
                f"seen {phrase.kind} {phrase.determiner} {phrase.head in seen}",
            )
        )
        seen.update(phrase.words)
    return cues


def _antecedents(phrases: Sequence[Phrase]) -> Indices:
    """Choose each mention's possible antecedents: the nearest, and some that share a word."""
    numbers = np.arange(len(phrases))[:, None]
    further = np.full((len(phrases), _MATCHING + 1), -1)
    by_word: defaultdict[str, list[int]] = defaultdict(list)
    for number, phrase in enumerate(phrases):
        keys = {phrase.head}
        if phrase.kind == NAME:
            keys |= {phrase.words[0], phrase.words[-1]}
        elif phrase.kind == PERSONAL:
            keys = {phrase.pronoun}
        if number > _NEAREST:
            earlier = {n for key in keys for n in by_word[key][-_NEAREST:]}
            distant = sorted(n for n in earlier if 0 < n < number - _NEAREST)[-_MATCHING:]
            further[number, : len(distant) + 1] = [0, *distant]
        for key in keys:
            by_word[key].append(number)
    return np.hstack([np.maximum(numbers - np.arange(1, _NEAREST + 1), -1), further])


def _numbered(values: Iterable[Hashable]) -> Indices:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values])


def links_of(candidates: Sequence[Candidate]) -> Links:
    """Compute the links' features. Each has its own weights for each pair of classes."""
    phrases = [candidate.phrase for candidate in candidates]
    antecedents = _antecedents(phrases)

    def same(values: Indices, theirs: Indices | None = None) -> Indices:
        others = (values if theirs is None else theirs)[antecedents]
        return np.where(values[:, None] == others, 1, 0)

    def joint(*features: Indices) -> Indices:
        """Give each combination one value. All features but the first are 0 or 1."""
        value = features[0]
        for feature in features[1:]:
            value = 2 * value + feature
        return value

    def pair(values: Indices, kinds: int) -> Indices:
        return values[:, None] * kinds + values[antecedents]

    def binned(gaps: Indices, *edges: int) -> Indices:
        return np.digitize(np.arange(edges[-1] + 1), edges)[np.clip(gaps, 0, edges[-1])]

    classes = np.array(
        [CLASSES.index(p.pronoun if p.kind == PERSONAL else p.kind) for p in phrases]
    )
    roles = np.array([_ROLES.index(phrase.role) for phrase in phrases])
    pronouns = np.array([_PRONOUNS.index(phrase.pronoun) for phrase in phrases])
    sentences = np.array([candidate.sentence for candidate in candidates])
    starts, ends = np.array([candidate.span for candidate in candidates]).T
    words = _numbered(word for p in phrases for word in (p.head, p.words[0], p.words[-1]))
    heads, firsts, lasts = words.reshape(-1, 3).T
    lengths = np.array([min(len(phrase.words), 3) - 1 for phrase in phrases])
    determiners = np.array(
        [{"": 0, "the": 1, "possessor": 2}.get(p.determiner, 3) for p in phrases]
    )
    same_head, same_words = same(heads), same(_numbered(phrase.words for phrase in phrases))
    shares_word = same(lasts) | same(firsts) | same(heads, firsts) | same(firsts, heads)
    sentence_gap = binned(sentences[:, None] - sentences[antecedents], 1, 2, 3, 5, 10)
    mention_gap = binned(np.arange(len(phrases))[:, None] - antecedents, 2, 3, 4, 6, 9, 14, 21, 31)
    # How many mentions of the antecedent's class stand between the two.
    so_far = np.cumsum(np.eye(len(CLASSES), dtype=int)[classes], axis=0)
    rivals = so_far[np.arange(len(phrases))[:, None] - 1, classes[antecedents]]
    rivals -= so_far[np.arange(len(phrases)), classes][antecedents]
    features = [
        joint(sentence_gap, same_head | shares_word),
        joint(mention_gap, same_head | shares_word),
        joint(same_head, same_words, same(firsts), same(lasts), same(heads, firsts), shares_word),
        joint(pair(lengths, 3), same_head, shares_word),
        joint(pair(determiners, 4), same_head, same_words),
        joint(pair(pronouns, len(_PRONOUNS)), same_head),
        pair(roles, len(_ROLES)),
        sentence_gap * len(_ROLES) + roles[antecedents],
        binned(starts[:, None] - ends[antecedents] + 1, 1, 2, 3, 5),  # 0 if they overlap
        binned(rivals, 1, 2, 3, 5),
    ]
    blocks = pair(classes, len(CLASSES))[..., None] * _LINK_FEATURES + np.arange(_LINK_FEATURES)
    return Links(classes, antecedents, blocks * _VALUES + np.stack(features, axis=-1))
