"""A log-linear mention ranker, after Durrett and Klein (2013).

Each mention links to one before it or to none. Training raises the probability of all links to
the same entity together, so it need not be told which antecedent is the best.

It picks up what its corpus marks: on GREC-MSR, that most pronouns mean the main subject. In a
corpus in folds, each text is read by a model that was not trained on it.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regbench.coreference.candidates import Candidate, find_candidates
from regbench.coreference.finished_texts import FinishedText
from regbench.coreference.link_features import (
    CLASSES,
    LINK_WEIGHTS,
    Indices,
    Links,
    links_of,
    phrase_cues,
    text_cues,
)
from regbench.coreference.matching import matched_slots
from regbench.coreference.resolver import Chains, Resolver, Text, WordRange
from regbench.storage.files import read_record, write_record

Array = NDArray[np.float64]
_TRAINING_WORDS = 80_000  # at most
_EPOCHS = 8
_LEARNING_RATE = 0.1
_LEAST_COUNT = 3  # of a cue that gets weights
_LINK_BONUS = 1.5  # most mentions link to nothing, so the best guess alone would link too few
_BATCH_MENTIONS = 300
_ROLES = 2  # a mention's cues are weighed as those of the one that links, and of an antecedent
_FILE = "resolver.json"


class _Example(NamedTuple):
    links: Links
    cues: Indices  # [mentions, cues]
    is_right: NDArray[np.bool_]  # [mentions, 1 + choices]; the first choice is not to link


def _softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Array = raised / raised.sum(axis=1, keepdims=True)
    return shares


def _cues(candidates: Sequence[Candidate]) -> list[list[str]]:
    in_text = text_cues(candidates)
    return [[*phrase_cues(c.phrase), *cues] for c, cues in zip(candidates, in_text, strict=True)]


def _right_choices(
    finished: FinishedText, candidates: Sequence[Candidate], antecedents: Indices
) -> NDArray[np.bool_]:
    """Mark each mention's antecedents of the same entity, or else its choice not to link."""
    entity_of = {slot: number for number, chain in enumerate(finished.chains) for slot in chain}
    slots = matched_slots(finished, [candidate.span for candidate in candidates])
    entities = np.array([entity_of[slots[c.span]] if c.span in slots else -1 for c in candidates])
    is_same = (entities[:, None] == entities[antecedents]) & (entities[:, None] >= 0)
    is_same &= antecedents >= 0
    return np.column_stack([~is_same.any(axis=1), is_same])


class LearnedResolver(Resolver):
    """The resolver `learned`, which is fitted with AdaGrad on a corpus's training texts."""

    def __init__(self) -> None:
        self.cues: dict[str, int] = {}  # row 0 of their weights is for unknown ones
        self.link_weights = np.zeros(LINK_WEIGHTS)
        self.cue_weights = np.zeros((1, _ROLES, len(CLASSES)))

    def _numbered(self, cues: list[list[str]]) -> Indices:
        return np.array([[self.cues.get(cue, 0) for cue in row] for row in cues])

    def _scores(self, links: Links, cues: Indices) -> Array:
        """Score each mention's choices: not to link, and then each of its antecedents."""
        by_mention = self.cue_weights[cues].sum(axis=1)  # [mentions, roles, classes]
        scores = self.link_weights[links.features].sum(axis=-1)
        scores += by_mention[links.antecedents, 1, links.classes[:, None]]
        unlinked = by_mention[np.arange(len(cues)), 0, links.classes]
        return np.column_stack([unlinked, np.where(links.antecedents < 0, -np.inf, scores)])

    def _add_gradient(self, example: _Example, of_links: Array, of_cues: Array) -> None:
        links, cues, is_right = example
        scores = self._scores(links, cues)
        error = _softmax(scores) - _softmax(np.where(is_right, scores, -np.inf))
        np.add.at(of_links, links.features.ravel(), error[:, 1:].repeat(links.features.shape[-1]))
        by_mention = np.zeros((len(cues), _ROLES, len(CLASSES)))
        by_mention[np.arange(len(cues)), 0, links.classes] = error[:, 0]
        np.add.at(by_mention[:, 1], (links.antecedents, links.classes[:, None]), error[:, 1:])
        np.add.at(of_cues, cues, by_mention[:, None])

    def _examples(self, chosen: Sequence[FinishedText]) -> list[_Example]:
        by_text = find_candidates([finished.text for finished in chosen], self.spacy_model)
        usable = [(f, c, _cues(c)) for f, c in zip(chosen, by_text, strict=True) if c]
        counts = Counter(cue for *_, cues in usable for row in cues for cue in row)
        frequent = sorted(cue for cue, count in counts.items() if count >= _LEAST_COUNT)
        self.cues = {cue: number for number, cue in enumerate(frequent, 1)}
        examples = []
        for finished, candidates, cues in usable:
            links = links_of(candidates)
            is_right = _right_choices(finished, candidates, links.antecedents)
            examples.append(_Example(links, self._numbered(cues), is_right))
        return examples

    def fit(self, texts: Sequence[Text], chains: Sequence[Chains]) -> None:
        random = np.random.default_rng(1)
        chosen, size = [], 0
        for number in random.permutation(len(texts)):
            if size < _TRAINING_WORDS:
                chosen.append(FinishedText(texts[number], chains[number]))
                size += sum(map(len, texts[number]))
        examples = self._examples(chosen)
        self.link_weights = np.zeros(LINK_WEIGHTS)
        self.cue_weights = np.zeros((len(self.cues) + 1, _ROLES, len(CLASSES)))
        weights = self.link_weights, self.cue_weights
        gradients = [np.zeros_like(array) for array in weights]
        squares = [np.ones_like(array) for array in weights]  # AdaGrad's; 1 damps the rare cues
        for _ in range(_EPOCHS):
            waiting = 0
            for done, number in enumerate(random.permutation(len(examples)), 1):
                self._add_gradient(examples[number], *gradients)
                waiting += len(examples[number].cues)
                if waiting >= _BATCH_MENTIONS or done == len(examples):
                    for array, gradient, square in zip(weights, gradients, squares, strict=True):
                        square += gradient**2
                        array -= _LEARNING_RATE * gradient / np.sqrt(square)
                        gradient.fill(0)
                    waiting = 0

    def _chains(self, candidates: Sequence[Candidate]) -> Chains:
        """Join each mention to the entity whose mentions together have the most probability."""
        links = links_of(candidates)
        scores = self._scores(links, self._numbered(_cues(candidates)))
        scores[:, 0] -= _LINK_BONUS
        shares = _softmax(scores)
        entities = list(range(len(candidates)))  # each is known by its first mention
        for number in np.flatnonzero(shares[:, 0] < 0.5).tolist():
            unlinked, *linked = shares[number].tolist()
            totals = {number: unlinked}
            for antecedent, share in zip(links.antecedents[number].tolist(), linked, strict=True):
                totals[entities[antecedent]] = totals.get(entities[antecedent], 0) + share
            entities[number] = max(totals, key=totals.__getitem__)
        chains: dict[int, list[WordRange]] = {}
        for entity, candidate in zip(entities, candidates, strict=True):
            chains.setdefault(entity, []).append(candidate.span)
        return [chain for chain in chains.values() if len(chain) > 1]

    def resolve(self, texts: Sequence[Text]) -> list[Chains]:
        by_text = find_candidates(texts, self.spacy_model)
        return [self._chains(candidates) if candidates else [] for candidates in by_text]

    def save(self, folder: Path) -> None:
        content = {
            "cues": list(self.cues),
            "cue_weights": self.cue_weights.round(5).tolist(),
            "link_weights": self.link_weights.round(5).tolist(),
        }
        write_record(folder / _FILE, "resolver", content)

    def load(self, folder: Path) -> None:
        content = read_record(folder / _FILE, "resolver")
        self.cues = {cue: number for number, cue in enumerate(content["cues"], 1)}
        self.cue_weights = np.array(content["cue_weights"])
        self.link_weights = np.array(content["link_weights"])
