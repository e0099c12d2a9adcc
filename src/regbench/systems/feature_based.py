"""What ML-S and ML-L share (Same et al. 2022, section 3.2).

CatBoost chooses the form. The words come from a back-off ordered by its feature importances.

The paper does not say how distances are binned, so the bins end at the quantiles of train.
"""

from abc import abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import msgspec
import numpy as np
from catboost import CatBoostClassifier, Pool
from msgspec import Meta
from msgspec.structs import replace

from regbench.discourse import Document, Prediction
from regbench.errors import InputError
from regbench.features.added import Scale, Source, Value, feature_values
from regbench.features.mentions import Mention, targets
from regbench.language.probabilities import form_probabilities
from regbench.language.registry import shared_language
from regbench.storage.files import read_record, write_record
from regbench.systems.backoff import BackOff
from regbench.systems.base import Settings, System
from regbench.systems.learned_pronouns import LearnedPronouns
from regbench.systems.realise import as_name, is_zero

_QUANTILE_GROUPS = {"word_distance": 5, "sentence_distance": 2}  # appendix C


class FeatureSettings(Settings, frozen=True, kw_only=True):
    # The number of CatBoost's trees.
    iterations: Annotated[int, Meta(ge=1)] = 300
    # The depth of each tree.
    depth: Annotated[int, Meta(ge=0, le=16)] = 6
    # CatBoost's learning rate.
    learning_rate: Annotated[float, Meta(gt=0)] = 0.1
    # What to write when it chooses a pronoun and train has none for the entity: the pronoun that
    # fits (`realise`), or the label. In long documents nearly every test entity is new, so `label`
    # allows almost no pronouns there.
    unmatched_pronoun: Literal["label", "realise"] = "realise"
    # In a variant, further features, each as `FILE.py:function`. The function takes a
    # `regbench.Mention`, and returns a string, a number, a bool or None.
    add_features: tuple[Source, ...] = ()
    # In a variant, the features to leave out.
    without: tuple[str, ...] = ()


def binned(distance: int | None, edges: Sequence[float]) -> str:
    return "none" if distance is None else str(bisect_left(edges, distance))


class FeatureBased(System):
    settings_type: ClassVar[type[Settings]] = FeatureSettings
    edges: dict[str, list[float]]
    scales: dict[str, Scale]  # of the added features
    order: list[str]  # the features, most important first

    @abstractmethod
    def features(self, r: Mention) -> dict[str, str]: ...

    def quantile(self, r: Mention, distance: str) -> str:
        return binned(getattr(r, distance), self.edges[distance])

    def _describe(
        self, mentions: Sequence[Mention], added: Mapping[str, Sequence[Value]]
    ) -> list[dict[str, str]]:
        """List each mention's features: its own, less those that it goes without, and the added."""
        described = [self.features(mention) for mention in mentions]
        for name in added:
            if described and name in described[0] and name not in self.settings.without:
                raise InputError(f"the system has a feature {name} already; rename your function")
        for row in described:
            for name in self.settings.without:
                row.pop(name, None)
        for name, values in added.items():
            for row, value in zip(described, values, strict=True):
                row[name] = self.scales[name].category(value)
        return described

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        mentions = targets(train)
        self.edges = {}
        for name, groups in _QUANTILE_GROUPS.items():
            distances = [getattr(m, name) for m in mentions if m.antecedent] or [0]
            self.edges[name] = np.quantile(distances, np.arange(1, groups) / groups).tolist()
        added = feature_values(self.settings.add_features, train)
        self.scales = {name: Scale.fit(name, values) for name, values in added.items()}
        described = self._describe(mentions, added)
        # Few rows differ, so the distinct ones are fitted, weighted by how often they occur.
        counts = Counter(
            (tuple(f.values()), m.gold.form) for f, m in zip(described, mentions, strict=True)
        )
        rows, forms = zip(*counts, strict=True)
        if len(set(forms)) < 2 or len(set(rows)) < 2:
            raise InputError("the training set needs references of at least two forms and contexts")
        names = list(described[0])
        self.classifier = CatBoostClassifier(
            iterations=self.settings.iterations,
            depth=self.settings.depth,
            learning_rate=self.settings.learning_rate,
            loss_function="MultiClass",
            one_hot_max_size=255,
            random_seed=self.seed,
            thread_count=self.runtime.threads,
            allow_writing_files=False,
            verbose=False,
        )
        weights = list(counts.values())
        self.classifier.fit(
            Pool(
                list(rows), list(forms), names, feature_names=names, weight=weights, thread_count=1
            )
        )
        importances = dict(zip(names, self.classifier.feature_importances_.tolist(), strict=True))
        self.order = sorted(names, key=lambda name: -importances[name])
        self.details = {"importances": {name: importances[name] for name in self.order}}
        ordered = ([values[name] for name in self.order] for values in described)
        self.content = BackOff.learn(zip(mentions, ordered, strict=True), shared_language(train))
        self.learned = LearnedPronouns.learn(mentions)

    def _decide(
        self, documents: Sequence[Document]
    ) -> list[tuple[Mention, Prediction, dict[str, str]]]:
        """List each target with its form, as yet without words, and its features."""
        mentions = targets(documents)
        if not mentions:
            return []
        described = self._describe(mentions, feature_values(self.settings.add_features, documents))
        rows = [list(values.values()) for values in described]
        forms = list(map(str, self.classifier.classes_))
        decisions = [
            Prediction(
                "",
                forms[chances.argmax()],
                probabilities=form_probabilities(zip(forms, chances, strict=True)),
            )
            for chances in self.classifier.predict_proba(rows, thread_count=self.runtime.threads)
        ]
        return list(zip(mentions, decisions, described, strict=True))

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {
            mention.reference.id: replace(
                decision, text=self._words(mention, decision.form, values)
            )
            for mention, decision, values in self._decide(documents)
        }

    def predict_forms(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {m.reference.id: decision for m, decision, _ in self._decide(documents)}

    def _words(self, mention: Mention, form: str, values: dict[str, str]) -> str:
        if is_zero(mention, form):
            return ""
        if text := self.content.find(mention, form, [values[name] for name in self.order]):
            return text
        if form == "pronoun" and self.settings.unmatched_pronoun == "realise":
            nominative = mention.language.pronouns.for_entity(mention.entity)
            return self.learned.pronoun(mention, nominative).text
        return as_name(mention).text

    def save(self, folder: Path) -> None:
        self.classifier.save_model(str(folder / "form.cbm"))
        learned = {"edges": self.edges, "order": self.order, "added": self.scales}
        write_record(folder / "features.json", "features", msgspec.to_builtins(learned))
        self.content.save(folder)
        self.learned.save(folder)

    def load(self, folder: Path) -> None:
        self.classifier = CatBoostClassifier().load_model(str(folder / "form.cbm"))
        stored = read_record(folder / "features.json", "features")
        self.edges, self.order = stored["edges"], stored["order"]
        self.scales = msgspec.convert(stored.get("added", {}), dict[str, Scale])
        self.content = BackOff.load(folder)
        self.learned = LearnedPronouns.load(folder)
