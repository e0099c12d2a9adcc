"""Ferreira (Castro Ferreira et al. 2016, 2018): naive Bayes for the form, then back-off.

The form follows from three features, with add-one smoothing: the role, and whether the entity is
new in the text and in the sentence. The words are the entity's commonest with that form and those
features, which are dropped from the last until train has some.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod
from pathlib import Path

from regbench.discourse import Document, Prediction
from regbench.features.mentions import Mention, targets
from regbench.language.probabilities import form_probabilities
from regbench.language.registry import shared_language
from regbench.storage.files import read_record, write_record
from regbench.systems.backoff import BackOff
from regbench.systems.base import System
from regbench.systems.realise import as_name, is_zero


def features(mention: Mention) -> tuple[str, ...]:
    return (
        f"role={mention.reference.role}",
        f"text={'new' if mention.is_first else 'given'}",
        f"sentence={'given' if mention.sentence_distance == 0 else 'new'}",
    )


_VALUES = (4, 2, 2)  # how many each feature has, for add-one smoothing


class Ferreira(System):
    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        examples = [(mention, features(mention)) for mention in targets(train)]
        self.forms = dict(Counter(mention.gold.form for mention, _ in examples))
        self.counts = dict(Counter(f"{m.gold.form} {v}" for m, values in examples for v in values))
        self.content = BackOff.learn(examples, shared_language(train))

    def posteriors(self, values: Sequence[str]) -> dict[str, float]:
        """Return each form's posterior, not yet scaled to sum to 1."""

        def posterior(form: str) -> float:
            return self.forms[form] * prod(
                (self.counts.get(f"{form} {value}", 0) + 1) / (self.forms[form] + options)
                for value, options in zip(values, _VALUES, strict=True)
            )

        return {form: posterior(form) for form in self.forms}

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        predictions = {}
        for mention in targets(documents):
            posteriors = self.posteriors(features(mention))
            form = max(posteriors, key=posteriors.__getitem__)
            text = self.content.find(mention, form, features(mention))
            predictions[mention.reference.id] = Prediction(
                "" if is_zero(mention, form) else text or as_name(mention).text,
                form,
                probabilities=form_probabilities(posteriors.items()),
            )
        return predictions

    def save(self, folder: Path) -> None:
        write_record(folder / "form.json", "bayes", {"forms": self.forms, "counts": self.counts})
        self.content.save(folder)

    def load(self, folder: Path) -> None:
        stored = read_record(folder / "form.json", "bayes")
        self.forms, self.counts = stored["forms"], stored["counts"]
        self.content = BackOff.load(folder)
