"""WLV-STAND and WLV-BIAS (Orasan and Dornescu 2009): a tree that rates each alternative."""

from collections.abc import Sequence
from typing import ClassVar

from regbench.discourse import Document
from regbench.features.mentions import Mention
from regbench.features.surroundings import tag, word
from regbench.language.registry import ENGLISH
from regbench.systems.grec.chooser import Chooser, Past, chosen_or_not, past_form, with_gold_past
from regbench.systems.grec.learners import Row, Tree
from regbench.systems.grec.udel import TreeSettings

_CUES = ENGLISH.published.wlv_cues


def rows(mention: Mention, past: Past) -> list[Row]:
    slot, previous = mention.reference, mention.previous
    before = f"{word(mention, -2)} {word(mention, -1)}"
    around: dict[str, str | float] = {
        "first_chain": slot.entity == next(iter(mention.document.entities)),
        "first_mention": mention.is_first,
        "opens_sentence": mention.index == 0,
        **{name: slot.attributes.get(name, "") for name in ("semcat", "syncat", "synfunc")},
        "cue": next((cue for cue in _CUES if f" {before}".endswith(f" {cue}")), ""),
        "sentence_distance": -1 if mention.is_first else mention.sentence_distance or 0,
        "previous_type": past_form(past, previous),
        "type_before_that": past_form(past, previous.previous if previous else None),
        **{f"tag {offset}": tag(mention, offset) for offset in (-4, -3, -2, -1, 1, 2, 3)},
        "chain_size": mention.chain_length,
    }
    # Within a case: a genitive is always longer than its plain form.
    longest: dict[str | None, int] = {}
    for option in slot.alternatives:
        case = option.attributes.get("case")
        longest[case] = max(longest.get(case, 0), len(option.text))
    return [
        {
            **around,
            **option.attributes,
            "type": option.form,
            "longest": len(option.text) == longest[option.attributes.get("case")],
            "words": len(option.text.split()),
            "function_and_case": f"{slot.role} {option.attributes.get('case')}",
        }
        for option in slot.alternatives
    ]


class WlvStand(Chooser):
    settings_type = TreeSettings
    model_type = Tree
    cost_of_a_miss: ClassVar[float] = 1

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        examples = list(with_gold_past(train))
        labels = [label for mention, _ in examples for label in chosen_or_not(mention)]
        pairs = (row for example in examples for row in rows(*example))
        costs = {"yes": self.cost_of_a_miss, "no": 1}
        self.model = Tree.fit(pairs, labels, self.settings.min_leaf, costs)

    def choose(self, mention: Mention, past: Past) -> int:
        chances = [self.model.chances(row)["yes"] for row in rows(mention, past)]
        return chances.index(max(chances))


class WlvBias(WlvStand):
    cost_of_a_miss = 3
