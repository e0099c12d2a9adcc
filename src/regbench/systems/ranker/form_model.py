"""The probability of each form, as the corpus labels forms, whatever words are on offer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from catboost import CatBoost, Pool

from regbench.language.forms import form_of
from regbench.language.probabilities import FIVE_FORMS, five_way_form
from regbench.language.record import Language
from regbench.storage.files import read_record, write_record
from regbench.systems.base import Runtime
from regbench.systems.ranker.boosting import boost
from regbench.systems.ranker.candidates import Candidate
from regbench.systems.ranker.context_model import Array
from regbench.systems.ranker.evidence import FEATURES, SLOT_FEATURES
from regbench.systems.ranker.settings import RankerSettings
from regbench.systems.ranker.slots import Slot
from regbench.systems.realise import citation_form

_FIRST = FEATURES[SLOT_FEATURES].index(f"form_chance_{FIVE_FORMS[0]}")
_NETWORK = slice(_FIRST, _FIRST + len(FIVE_FORMS))


def _shape(text: str, language: Language) -> str:
    """Describe a text so as to tell "the Thames" from "the river", or "Curie" from "people"."""
    words = [word for word in text.split() if word[0].isalnum()] or [""]
    return f"{form_of(text, language)} {words[-1][:1].islower()}"


@dataclass
class FormModel:
    trees: CatBoost | None  # none if training has only one form
    shares: list[float]  # of each form in training
    by_shape: dict[str, str]  # the commonest label of the answers that have a shape

    @classmethod
    def fit(
        cls,
        slots: Sequence[Slot],
        features: Array,
        settings: RankerSettings,
        seed: int,
        runtime: Runtime,
    ) -> "FormModel":
        """Fit the trees. `features` has a row for each slot, computed out of fold."""
        answers = [(row, *pair) for row, s in enumerate(slots) for pair in s.form_shares().items()]
        rows, forms, weights = map(list, zip(*answers, strict=True))
        labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for mention in (slot.mention for slot in slots):
            shape = _shape(citation_form(mention), mention.language)
            labels[shape][five_way_form(mention.gold, mention.language)] += 1
        trees = None
        if len(set(forms)) > 1:
            pool = Pool(features[rows], forms, weight=weights, thread_count=1)
            trees = boost(
                pool,
                seed,
                runtime,
                loss_function="MultiClass",
                iterations=settings.iterations // 2 + 1,
                depth=4,
                learning_rate=0.08,
            )
        return cls(
            trees,
            (np.bincount(forms, weights, len(FIVE_FORMS)) / len(slots)).tolist(),
            {shape: counts.most_common(1)[0][0] for shape, counts in labels.items()},
        )

    def chances(self, features: Array) -> Array:
        """Average the network's and the trees' probabilities, as [slots, FIVE_FORMS]."""
        chances = np.where(self.shares, features[:, _NETWORK], 0).astype(float)
        if self.trees is not None:
            by_trees = self.trees.predict(features, "Probability", thread_count=1)
            chances[:, list(map(int, self.trees.classes_))] += by_trees
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def decide(self, chances: Array, balance: float) -> str:
        """Choose a form. With a `balance` above 0 a rare one needs less, which helps macro-F1."""
        shares = np.maximum(self.shares, 1e-9)
        return FIVE_FORMS[np.argmax(chances / shares**balance)]

    def label(self, candidate: Candidate, language: Language) -> str:
        """Return the form that the corpus would give the candidate."""
        if candidate.alternative or candidate.form in ("pronoun", "empty"):
            return candidate.form
        label = self.by_shape.get(_shape(candidate.text, language))
        return label if label in ("name", "description") else candidate.form

    def save(self, folder: Path) -> None:
        stored = {"shares": self.shares, "by_shape": self.by_shape}
        write_record(folder / "forms.json", "ranker forms", stored)
        if self.trees is not None:
            self.trees.save_model(str(folder / "forms.cbm"))

    @classmethod
    def load(cls, folder: Path) -> "FormModel":
        stored = read_record(folder / "forms.json", "ranker forms")
        has_trees = np.count_nonzero(stored["shares"]) > 1
        trees = CatBoost().load_model(str(folder / "forms.cbm")) if has_trees else None
        return cls(trees, stored["shares"], stored["by_shape"])
