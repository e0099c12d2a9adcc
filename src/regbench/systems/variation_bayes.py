"""The naive Bayes model of Castro Ferreira, Krahmer and Wubben (2016), for the form alone."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from pathlib import Path

from regbench.discourse import Document, Prediction
from regbench.features.mentions import Mention, targets
from regbench.language.forms import EMPTY
from regbench.language.probabilities import five_way_form, form_probabilities, likeliest
from regbench.storage.files import read_record, write_record
from regbench.systems.base import System
from regbench.systems.realise import as_pronoun


def features(mention: Mention) -> tuple[str, ...]:
    return (
        f"role={mention.reference.role}",
        f"text={'new' if mention.is_first else 'given'}",
        f"paragraph={'given' if mention.paragraph_distance == 0 else 'new'}",
        f"sentence={'given' if mention.sentence_distance == 0 else 'new'}",
    )


class VariationBayes(System):
    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        examples = [(five_way_form(m.gold, m.language), features(m)) for m in targets(train)]
        self.forms = dict(Counter(form for form, _ in examples))
        self.counts = dict(Counter(f"{form} {v}" for form, values in examples for v in values))

    def probabilities(self, mention: Mention) -> dict[str, float]:
        """Apply Bayes' rule unsmoothed, as the authors do. If no form fits, return the priors."""
        values = features(mention)
        posteriors = (
            (form, total * prod(self.counts.get(f"{form} {value}", 0) / total for value in values))
            for form, total in self.forms.items()
        )
        return form_probabilities(posteriors) or form_probabilities(self.forms.items())

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        predictions = {}
        for mention in targets(documents):
            probabilities = self.probabilities(mention)
            form = likeliest(probabilities)
            pronoun = (
                mention.language.pronouns.for_entity(mention.entity) if form == "pronoun" else None
            )
            text = "_" if form == EMPTY else as_pronoun(mention, pronoun).text
            predictions[mention.reference.id] = Prediction(text, form, probabilities=probabilities)
        return predictions

    def save(self, folder: Path) -> None:
        write_record(folder / "form.json", "bayes", {"forms": self.forms, "counts": self.counts})

    def load(self, folder: Path) -> None:
        stored = read_record(folder / "form.json", "bayes")
        self.forms, self.counts = stored["forms"], stored["counts"]
