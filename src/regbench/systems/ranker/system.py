"""The ranker: a context model and a memory shortlist candidates, and CatBoost picks one."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import msgspec
import numpy as np
from catboost import CatBoost, Pool
from rapidfuzz.distance import Levenshtein

from regbench.discourse import Document, Prediction
from regbench.errors import InputError
from regbench.features.added import Scale, feature_values
from regbench.features.mentions import Mention, targets
from regbench.language.probabilities import FIVE_FORMS, form_probabilities
from regbench.storage.files import read_record, write_record
from regbench.systems.base import System
from regbench.systems.ranker.boosting import boost
from regbench.systems.ranker.candidates import Candidate
from regbench.systems.ranker.context_model import Array
from regbench.systems.ranker.evidence import FEATURES, SLOT_FEATURES, shortlists
from regbench.systems.ranker.form_model import FormModel
from regbench.systems.ranker.knowledge import Knowledge
from regbench.systems.ranker.settings import RankerSettings
from regbench.systems.ranker.slots import Slot

Ranking = list[tuple[Candidate, float]]  # the chosen one first, each with its probability
_COST_OF_A_CHARACTER = 0.02  # against the chance of being exactly right


def folds(slots: Sequence[Slot], count: int, seed: int) -> Iterator[tuple[list[Slot], list[Slot]]]:
    """Yield slots to learn from and other slots to describe, so that no reference counts itself.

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


def _of_the_slot(rows: Array) -> Array:
    """Pick the features that all of a slot's candidates share, of which the added come last."""
    return np.concatenate([rows[0, SLOT_FEATURES], rows[0, len(FEATURES) :]])


class Ranker(System):
    settings_type = RankerSettings
    forms: FormModel | None = None  # a model of version 1 has none
    scales: dict[str, Scale]  # of the added features

    def _slots(self, documents: Sequence[Document]) -> list[Slot]:
        slots = [Slot.of(mention, self.settings) for mention in targets(documents)]
        for name, values in feature_values(self.settings.add_features, documents).items():
            if name in FEATURES:
                raise InputError(f"the ranker has a feature {name} already; rename your function")
            if name not in self.scales:  # these are the training texts
                self.scales[name] = Scale.fit(name, values)
            scale = self.scales[name]
            slots = [
                slot._replace(
                    cues=[*slot.cues, f"added {name} {scale.category(value)}"],
                    added=(*slot.added, scale.number(value)),
                )
                for slot, value in zip(slots, values, strict=True)
            ]
        return slots

    def _shortlists(
        self, knowledge: Knowledge, slots: Sequence[Slot]
    ) -> Iterator[tuple[list[Candidate], Array]]:
        made = shortlists(knowledge, slots, "discourse" not in self.settings.without)
        for slot, (listed, rows) in zip(slots, made, strict=True):
            yield listed, np.array([row + slot.added for row in rows], dtype=np.float32)

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        self.scales = {}
        self._learn(self._slots(train))

    def _learn(self, slots: Sequence[Slot]) -> None:
        blocks, groups, described, slot_features = [], [], [], []
        labels: list[float] = []
        for known, held_out in folds(slots, self.settings.folds, self.seed):
            knowledge = Knowledge.learn(known, self.settings, self.seed)
            described += held_out
            for slot, (listed, rows) in zip(
                held_out, self._shortlists(knowledge, held_out), strict=True
            ):
                slot_features.append(_of_the_slot(rows))
                right = [candidate.key == slot.answer() for candidate in listed]
                if any(right):
                    blocks.append(rows)
                    labels += map(float, right)
                    groups += [len(blocks)] * len(rows)
        if len(set(labels)) < 2:
            raise InputError("the ranker needs more training texts, with a choice to learn from")
        self.knowledge = Knowledge.learn(slots, self.settings, self.seed)
        self.forms = FormModel.fit(
            described, np.array(slot_features), self.settings, self.seed, self.runtime
        )
        options = {
            name: getattr(self.settings, name) for name in ("iterations", "depth", "learning_rate")
        }
        names = [*FEATURES, *self.scales]
        pool = Pool(
            np.concatenate(blocks),
            labels,
            group_id=groups,
            feature_names=names,
            thread_count=1,
        )
        self.scorer = boost(pool, self.seed, self.runtime, loss_function="QuerySoftMax", **options)
        importances = self.scorer.get_feature_importance(
            type="PredictionValuesChange", thread_count=1
        )
        ordered = sorted(zip(importances.tolist(), names, strict=True), reverse=True)
        self.details = {"importances": {name: value for value, name in ordered}}

    def _judge(self, documents: Sequence[Document]) -> list[tuple[Mention, Ranking, Array]]:
        """List each target with its ranking, and the chances of FIVE_FORMS."""
        slots = self._slots(documents)
        if not slots:
            return []
        listed, blocks = zip(*self._shortlists(self.knowledge, slots), strict=True)
        features = np.concatenate(blocks)[:, : len(self.scorer.feature_names_)]
        scores = self.scorer.predict(features, thread_count=self.runtime.threads)
        spans = pairwise([0, *accumulate(map(len, listed))])
        rankings = [
            _decide(candidates, scores[start:end], bool(slot.alternatives))
            for slot, candidates, (start, end) in zip(slots, listed, spans, strict=True)
        ]
        if self.forms is None:
            chances = np.array(
                [[sum(p for c, p in r if c.form == form) for form in FIVE_FORMS] for r in rankings]
            )
        else:
            chances = self.forms.chances(np.array([_of_the_slot(rows) for rows in blocks]))
        return list(zip((slot.mention for slot in slots), rankings, chances, strict=True))

    def rank(self, documents: Sequence[Document]) -> list[tuple[Mention, Ranking]]:
        return [(mention, ranking) for mention, ranking, _ in self._judge(documents)]

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {
            mention.reference.id: Prediction(
                best.text,
                self.forms.label(best, mention.language) if self.forms else best.form,
                best.alternative,
                form_probabilities(zip(FIVE_FORMS, chances.tolist(), strict=True)),
            )
            for mention, [(best, _), *_], chances in self._judge(documents)
        }

    def predict_forms(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        if self.forms is None:
            return self.predict(documents)
        return {
            mention.reference.id: Prediction(
                "",
                self.forms.decide(chances, self.settings.form_balance),
                probabilities=form_probabilities(zip(FIVE_FORMS, chances.tolist(), strict=True)),
            )
            for mention, _, chances in self._judge(documents)
        }

    def save(self, folder: Path) -> None:
        self.knowledge.save(folder)
        self.scorer.save_model(str(folder / "scorer.cbm"))
        if self.forms is not None:
            self.forms.save(folder)
        if self.scales:
            write_record(
                folder / "added.json", "added", {"scales": msgspec.to_builtins(self.scales)}
            )

    def load(self, folder: Path) -> None:
        self.knowledge, self.scales = Knowledge.load(folder), {}
        if self.settings.add_features:
            stored = read_record(folder / "added.json", "added")["scales"]
            self.scales = msgspec.convert(stored, dict[str, Scale])
        self.scorer = CatBoost().load_model(str(folder / "scorer.cbm"))
        if self.knowledge.forms is not None:
            self.forms = FormModel.load(folder)


def _decide(candidates: Sequence[Candidate], scores: np.ndarray, by_type: bool) -> Ranking:
    """Rank the candidates by probability, but of near equals put the least wrong first."""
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
