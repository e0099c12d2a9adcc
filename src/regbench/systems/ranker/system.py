"""The ranker: a context model and a memory shortlist candidates, and CatBoost picks one."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from catboost import CatBoost, Pool
from rapidfuzz.distance import Levenshtein

from regbench.discourse import Document, Prediction
from regbench.errors import InputError
from regbench.features.mentions import Mention, targets
from regbench.systems.base import System
from regbench.systems.ranker.candidates import Candidate
from regbench.systems.ranker.evidence import FEATURES, shortlists
from regbench.systems.ranker.knowledge import Knowledge, Slot
from regbench.systems.ranker.settings import RankerSettings

Ranking = list[tuple[Candidate, float]]  # the chosen one first, each with its probability
_COST_OF_A_CHARACTER = 0.02  # against the chance of being exactly right


def folds(slots: Sequence[Slot], count: int, seed: int) -> Iterator[tuple[list[Slot], list[Slot]]]:
    """What to learn from, and what to describe with it: so no reference counts itself.

    Each fold also goes without some domains, so that a share of the entities is as unknown in
    training as those of unseen domains will be.
    """

    def dealt(names: list[str]) -> dict[str, int]:
        distinct = sorted(set(names))
        random.Random(seed).shuffle(distinct)
        return {name: number % count for number, name in enumerate(distinct)}

    groups = [slot.mention.document.group_id for slot in slots]
    domains = [slot.mention.document.metadata.get("domain", "") for slot in slots]
    group_fold, domain_fold = dealt(groups), dealt(domains)
    if len(domain_fold) < 2 * count:  # a fold would lose too much
        domain_fold = {}
    for fold in range(count):
        places = list(zip(slots, groups, domains, strict=True))
        known = [s for s, g, d in places if fold not in (group_fold[g], domain_fold.get(d))]
        if held_out := [s for s, g, _ in places if group_fold[g] == fold]:
            yield known, held_out


class Ranker(System):
    settings_type = RankerSettings

    def _slots(self, documents: Sequence[Document]) -> list[Slot]:
        return [Slot.of(mention, self.settings) for mention in targets(documents)]

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        slots, discourse = self._slots(train), "discourse" not in self.settings.without
        blocks, groups = [], []
        labels: list[float] = []
        for known, held_out in folds(slots, self.settings.folds, self.seed):
            knowledge = Knowledge.learn(known, self.settings, self.seed)
            for slot, (listed, rows) in zip(
                held_out, shortlists(knowledge, held_out, discourse), strict=True
            ):
                right = [candidate.key == slot.answer() for candidate in listed]
                if any(right):
                    blocks.append(np.array(rows, dtype=np.float32))
                    labels += map(float, right)
                    groups += [len(blocks)] * len(rows)
        if len(set(labels)) < 2:
            raise InputError("the ranker needs more training texts, with a choice to learn from")
        self.knowledge = Knowledge.learn(slots, self.settings, self.seed)
        options = {
            name: getattr(self.settings, name) for name in ("iterations", "depth", "learning_rate")
        }
        options |= {"loss_function": "QuerySoftMax", "random_seed": self.seed, "border_count": 64}
        options |= {"leaf_estimation_method": "Newton", "leaf_estimation_iterations": 1}
        options |= {
            "thread_count": self.runtime.threads,
            "allow_writing_files": False,
            "verbose": False,
        }
        pool = Pool(
            np.concatenate(blocks),
            labels,
            group_id=groups,
            feature_names=list(FEATURES),
            thread_count=1,
        )
        self.scorer = CatBoost(options).fit(pool)
        importances = self.scorer.get_feature_importance(
            type="PredictionValuesChange", thread_count=1
        )
        ordered = sorted(zip(importances.tolist(), FEATURES, strict=True), reverse=True)
        self.details = {"importances": {name: value for value, name in ordered}}

    def rank(self, documents: Sequence[Document]) -> list[tuple[Mention, Ranking]]:
        slots = self._slots(documents)
        if not slots:
            return []
        listed, blocks = [], []
        for candidates, rows in shortlists(
            self.knowledge, slots, "discourse" not in self.settings.without
        ):
            listed.append(candidates)
            blocks.append(np.array(rows, dtype=np.float32))
        scores = self.scorer.predict(np.concatenate(blocks), thread_count=self.runtime.threads)
        spans = pairwise([0, *accumulate(map(len, listed))])
        return [
            (slot.mention, _decide(candidates, scores[start:end], bool(slot.alternatives)))
            for slot, candidates, (start, end) in zip(slots, listed, spans, strict=True)
        ]

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {
            mention.reference.id: Prediction(best.text, best.form, best.alternative)
            for mention, [(best, _), *_] in self.rank(documents)
        }

    def save(self, folder: Path) -> None:
        self.knowledge.save(folder)
        self.scorer.save_model(str(folder / "scorer.cbm"))

    def load(self, folder: Path) -> None:
        self.knowledge = Knowledge.load(folder)
        self.scorer = CatBoost().load_model(str(folder / "scorer.cbm"))


def _decide(candidates: Sequence[Candidate], scores: np.ndarray, by_type: bool) -> Ranking:
    """The likeliest, but of near equals the one that would be least wrong."""
    odds = np.exp(scores - scores.max())
    ranking = sorted(
        zip(candidates, (odds / odds.sum()).tolist(), strict=True), key=lambda pair: -pair[1]
    )

    def worth(pair: tuple[Candidate, float]) -> float:
        offer, chance = pair
        if by_type:  # GREC also scores the type
            return chance + sum(p for other, p in ranking if other.form == offer.form)
        distance = sum(p * Levenshtein.distance(offer.key, other.key) for other, p in ranking[:5])
        return chance - _COST_OF_A_CHARACTER * distance

    best = max(ranking[:3], key=worth)
    return [best, *(pair for pair in ranking if pair is not best)]
