"""What RREG-S and RREG-L share: the pronoun dictionary, competition and realisation."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from regbench.discourse import Document, Entity, Prediction
from regbench.features.mentions import Mention, targets
from regbench.language.pronouns import pronoun_for
from regbench.storage.files import read_record, write_record
from regbench.systems.base import System
from regbench.systems.realise import as_name, as_pronoun, gold_pronoun


class RuleBased(System):
    pronouns: Mapping[str, str] = MappingProxyType({})  # by label; it works untrained too

    @abstractmethod
    def pronominalise(self, r: Mention) -> tuple[bool, str]:
        """Whether r is realised as a pronoun, and the reason in words."""

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for mention in targets(train):
            if nominative := gold_pronoun(mention):
                counts[mention.entity.label][nominative] += 1
        self.pronouns = {label: used.most_common(1)[0][0] for label, used in counts.items()}

    def pronoun(self, entity: Entity) -> str | None:
        return self.pronouns.get(entity.label) or pronoun_for(entity)

    def competes(self, other: Mention, r: Mention) -> bool:
        """Whether `other` is another entity that could take r's pronoun."""
        if other.reference.entity == r.reference.entity:
            return False
        theirs, ours = self.pronoun(other.entity), self.pronoun(r.entity)
        return theirs == ours or (theirs is None and ours in ("he", "she"))

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {
            r.reference.id: as_pronoun(r, self.pronoun(r.entity))
            if self.pronominalise(r)[0]
            else as_name(r)
            for r in targets(documents)
        }

    def predict_forms(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {
            r.reference.id: Prediction("", "pronoun" if self.pronominalise(r)[0] else "name")
            for r in targets(documents)
        }

    def save(self, folder: Path) -> None:
        write_record(folder / "pronouns.json", "pronouns", {"pronouns": dict(self.pronouns)})

    def load(self, folder: Path) -> None:
        self.pronouns = read_record(folder / "pronouns.json", "pronouns")["pronouns"]
