"""UDel and UDel-NEG-1 to -3 (Greenbacker and McCoy 2009): decision trees, then rules for words."""

from collections.abc import Sequence

from regbench.discourse import Document, Word
from regbench.features.mentions import Mention, targets
from regbench.features.surroundings import EDGE, other_names, since_antecedent, word
from regbench.language.registry import ENGLISH
from regbench.systems.base import Settings
from regbench.systems.grec.chooser import Chooser, Past
from regbench.systems.grec.learners import Tree

_BEFORE = (*ENGLISH.published.udel_cues, EDGE)
_AFTER = (".", ",", "(")


class TreeSettings(Settings, frozen=True, kw_only=True):
    # The fewest training examples at a leaf, which stands in for pruning.
    min_leaf: int = 25


def _tree_for(mention: Mention) -> str:
    return "people and mountains" if mention.entity.type in ("person", "mountain") else "others"


def _non_referring_distance(mention: Mention) -> float:
    """Count the words since the entity's name stood as ordinary text, after its last mention."""
    name = mention.entity.label.split()
    between = enumerate(reversed(since_antecedent(mention)))
    return next((n for n, t in between if isinstance(t, Word) and t.text in name), 1000)


class Udel(Chooser):
    settings_type = TreeSettings
    model_type = dict[str, Tree]

    def intervening(self, mention: Mention) -> bool:
        return other_names(mention) > 0

    def features(self, mention: Mention) -> dict[str, str | float]:
        of_entity = [m for m in [mention, *mention.preceding(2)] if m.entity is mention.entity]
        subject_of = {
            mention.sentence - m.sentence for m in of_entity if m.reference.role == "subject"
        }
        last = mention.antecedent
        return {
            **{f"subject_{back}_sentences_ago": back in subject_of for back in range(3)},
            "role": mention.reference.role,
            "last_was_subject": last is not None and last.reference.role == "subject",
            "intervening": self.intervening(mention),
            "non_referring_distance": _non_referring_distance(mention),
            "sentence_id": mention.sentence,
            "reference_id": mention.rank,
            **{f"after {text}": word(mention, -1) == text for text in _BEFORE},
            **{f"before {text}": word(mention, 1) == text for text in _AFTER},
        }

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        groups: dict[str, list[Mention]] = {}
        for mention in targets(train):
            groups.setdefault(_tree_for(mention), []).append(mention)
        self.model = {
            name: Tree.fit(
                map(self.features, members), [m.gold.form for m in members], self.settings.min_leaf
            )
            for name, members in groups.items()
        }

    def choose(self, mention: Mention, past: Past) -> int:
        tree = self.model.get(_tree_for(mention)) or next(iter(self.model.values()))
        chances = tree.chances(self.features(mention))
        options = list(enumerate(mention.reference.alternatives))
        for form in (max(chances, key=chances.get), "pronoun", "name"):
            matching = [(index, option) for index, option in options if option.form == form]
            if matching and form != "name":
                return matching[0][0]
            if matching:
                plain = [
                    m for m in matching if m[1].attributes.get("emphatic") != "yes"
                ] or matching
                named = any(
                    m and m.entity is mention.entity and e.form == "name" for m, e in past.items()
                )
                return (min if named else max)(plain, key=lambda pair: len(pair[1].text))[0]
        return 0


class UdelNeg2(Udel):
    """Retrained on GREC-NEG, with the ids of the entity and of the mention."""

    def features(self, mention: Mention) -> dict[str, str | float]:
        ids: dict[str, str | float] = {
            "entity_id": mention.reference.entity,
            "mention_id": mention.ordinal,
        }
        return super().features(mention) | ids


class UdelNeg3(UdelNeg2):
    """Knows the other entities from their annotated slots, rather than from proper nouns."""

    def intervening(self, mention: Mention) -> bool:
        return mention.has_intervening
