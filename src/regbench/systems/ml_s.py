"""ML-S: the features of table 8 of Same et al. (2022), which need no parser and no annotation."""

from typing import Literal

from regbench.features.mentions import Mention
from regbench.systems.feature_based import FeatureBased, FeatureSettings

Feature = Literal[
    "first_mention",
    "same_sentence",
    "sentence_distance",
    "word_distance",
    "competition",
    "position",
]


class MlSSettings(FeatureSettings, frozen=True, kw_only=True):
    # In a variant, the features to leave out.
    without: tuple[Feature, ...] = ()


class MlS(FeatureBased):
    settings_type = MlSSettings

    def features(self, r: Mention) -> dict[str, str]:
        return {
            "first_mention": str(r.is_first),
            "same_sentence": str(r.sentence_distance == 0),
            "sentence_distance": self.quantile(r, "sentence_distance"),
            "word_distance": self.quantile(r, "word_distance"),
            "competition": str(r.has_intervening),
            "position": r.place_in_chain,
        }
