"""The three OSU systems (Jamison and Mehay 2008): maximum-entropy classifiers."""

from collections.abc import Sequence
from typing import ClassVar

from rapidfuzz.distance import Levenshtein

from regbench.discourse import Document, Expression
from regbench.features.mentions import Mention, targets
from regbench.features.surroundings import capped, opens_paragraph, other_names
from regbench.systems.grec.chooser import Chooser, Past, chosen_or_not, first_of_likeliest_form
from regbench.systems.grec.learners import Network, Row


def context(mention: Mention) -> dict[str, str]:
    return {
        "semcat": mention.reference.attributes.get("semcat", ""),
        "syncat": mention.reference.attributes.get("syncat", ""),
        "position_in_text": capped(mention.rank, 5),
        "position_in_sentence": capped(mention.index, 2),
        "opens_paragraph": str(opens_paragraph(mention)),
        "contrasting_entity": str(other_names(mention) > 0),
        "sentence_distance": capped(mention.sentence_distance, 3),
        "word_distance": capped(mention.word_distance and mention.word_distance // 8, 5),
    }


def similarity(mention: Mention, option: Expression) -> dict[str, str]:
    """Describe how like the title an alternative is."""
    title, text = mention.document.metadata.get("title", "").lower(), option.text.lower()
    return {
        "edit_similarity": str(int(4 * Levenshtein.normalized_similarity(title, text))),
        "shared_words": capped(len(set(title.split()) & set(text.split())), 2),
        "other_characters": capped(
            len("".join(w for w in text.split() if w not in title.split())), 7
        ),
    }


class OsuBinaryNonRe(Chooser):
    """Is this alternative the one? It knows an alternative only by how like the title it is."""

    model_type = Network
    sees_attributes: ClassVar[bool] = False

    def rows(self, mention: Mention) -> list[Row]:
        # A linear model can rank alternatives by the context only through their combinations.
        around = {"": "", **context(mention)}
        rows: list[Row] = []
        for option in mention.reference.alternatives:
            of_option = similarity(mention, option)
            if self.sees_attributes:
                of_option |= {"type": option.form, **option.attributes}
            rows.append(
                {f"{a} {b}": f"{x} {y}" for a, x in of_option.items() for b, y in around.items()}
            )
        return rows

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        mentions = targets(train)
        labels = [label for mention in mentions for label in chosen_or_not(mention)]
        self.model = Network.maximum_entropy(
            (row for m in mentions for row in self.rows(m)), labels
        )

    def choose(self, mention: Mention, past: Past) -> int:
        chances = [self.model.chances(row)["yes"] for row in self.rows(mention)]
        return chances.index(max(chances))


class OsuBinaryAll(OsuBinaryNonRe):
    sees_attributes = True


class OsuFourClass(Chooser):
    model_type = Network

    def row(self, mention: Mention) -> Row:
        names = [option for option in mention.reference.alternatives if option.form == "name"]
        return context(mention) | (similarity(mention, names[0]) if names else {})

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        mentions = targets(train)
        self.model = Network.maximum_entropy(
            map(self.row, mentions), [m.gold.form for m in mentions]
        )

    def choose(self, mention: Mention, past: Past) -> int:
        return first_of_likeliest_form(mention, self.model.chances(self.row(mention)))
