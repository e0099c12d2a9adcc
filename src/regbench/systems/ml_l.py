"""ML-L: the linguistically informed features of table 9 of Same et al. (2022)."""

from typing import Literal

from regbench.features.mentions import Mention
from regbench.systems.feature_based import FeatureBased, FeatureSettings, binned

Feature = Literal[
    "role",
    "antecedent_role",
    "entity_type",
    "gender",
    "plurality",
    "word_distance",
    "sentence_distance",
    "paragraph_distance",
]


class MlLSettings(FeatureSettings, frozen=True, kw_only=True):
    # Whether it has what the paper has for the WSJ only: plurality, paragraphs and three bins of
    # sentence distance.
    long_documents: bool = True
    # In a variant, the features to leave out.
    without: tuple[Feature, ...] = ()


class MlL(FeatureBased):
    settings_type = MlLSettings

    def features(self, r: Mention) -> dict[str, str]:
        features = {
            "role": r.reference.role,
            "antecedent_role": r.antecedent.reference.role if r.antecedent else "none",
            "entity_type": r.entity.type,
            "gender": r.entity.gender,
            "word_distance": self.quantile(r, "word_distance"),
            "sentence_distance": self.quantile(r, "sentence_distance"),
        }
        if self.settings.long_documents:
            features["plurality"] = r.entity.number
            features["sentence_distance"] = binned(r.sentence_distance, [0, 1])
            features["paragraph_distance"] = binned(r.paragraph_distance, [0, 1, 2])
        return features
