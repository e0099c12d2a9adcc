"""CNTS-Type-g and CNTS-Prop-s (Hendrickx et al. 2008): memory-based learning."""

from collections.abc import Sequence

from regbench.discourse import Document, Expression
from regbench.features.mentions import Mention, targets
from regbench.features.surroundings import capped, main_verb, other_names, tag, word
from regbench.systems.grec.chooser import Chooser, Past, first_of_likeliest_form
from regbench.systems.grec.memory import Memory


def features(mention: Mention) -> list[str]:
    preceding, earlier = [], mention.previous
    for _ in range(3):
        preceding.append(earlier.reference.attributes.get("syncat", "") if earlier else "none")
        earlier = earlier.previous if earlier else None
    return [
        mention.reference.attributes.get("semcat", ""),
        mention.reference.attributes.get("syncat", ""),
        capped(mention.sentence, 5),  # the position in the text
        capped(mention.rank, 5),
        word(mention, -1),
        word(mention, 1),
        tag(mention, -1),
        tag(mention, 1),
        capped(mention.sentence_distance, 3),
        *preceding,
        str(other_names(mention) == 0),  # the most recent named entity is the main subject
        main_verb(mention),
    ]


def properties(expression: Expression) -> str:
    values = (expression.attributes.get(name, "") for name in ("emphatic", "head", "case"))
    return " ".join([expression.form, *values])


class CntsTypeG(Chooser):
    """One classifier, for the type alone."""

    model_type = Memory

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        self.model = Memory.fit(
            *([(features(m), m.gold.form) for m in targets(d)] for d in (train, dev))
        )

    def choose(self, mention: Mention, past: Past) -> int:
        return first_of_likeliest_form(mention, self.model.votes(features(mention)))


class CntsPropS(Chooser):
    """A classifier for each subdomain, for all four properties. "" serves any other subdomain."""

    model_type = dict[str, Memory]

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        splits = [
            [(m.entity.type, features(m), properties(m.gold)) for m in targets(d)]
            for d in (train, dev)
        ]
        self.model = {
            domain: Memory.fit(
                *(
                    [(row, label) for kind, row, label in part if domain in ("", kind)]
                    for part in splits
                )
            )
            for domain in sorted({"", *(kind for kind, _, _ in splits[0])})
        }

    def choose(self, mention: Mention, past: Past) -> int:
        votes = self.model.get(mention.entity.type, self.model[""]).votes(features(mention))
        options = mention.reference.alternatives
        return max(range(len(options)), key=lambda index: votes.get(properties(options[index]), 0))
