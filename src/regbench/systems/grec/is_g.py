"""IS-G (Bohnet 2008): a multi-layer perceptron that chooses the type."""

import math
from collections.abc import Sequence

from regbench.discourse import Document
from regbench.features.mentions import Mention
from regbench.features.surroundings import capped
from regbench.systems.base import Settings
from regbench.systems.grec.chooser import (
    Chooser,
    Past,
    first_of_likeliest_form,
    past_form,
    with_gold_past,
)
from regbench.systems.grec.learners import Network, Row


class PerceptronSettings(Settings, frozen=True, kw_only=True):
    # The number of tanh units in its one hidden layer.
    hidden_size: int = 16


def features(mention: Mention, past: Past) -> Row:
    return {
        "syncat": mention.reference.attributes.get("syncat", ""),
        "distance": math.log1p(mention.word_distance or 0),
        "position_in_text": capped(mention.rank, 5),
        "position_in_sentence": capped(mention.index, 2),
        "preceding_type": past_form(past, mention.antecedent),
        "same_sentence": str(mention.sentence_distance == 0),
    }


class IsG(Chooser):
    settings_type = PerceptronSettings
    model_type = Network

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        examples = list(with_gold_past(train))
        rows, forms = (
            [features(*example) for example in examples],
            [m.gold.form for m, _ in examples],
        )
        self.model = Network.perceptron(rows, forms, self.settings.hidden_size, self.seed)

    def choose(self, mention: Mention, past: Past) -> int:
        return first_of_likeliest_form(mention, self.model.chances(features(mention, past)))
