"""What RREG-S and RREG-L share: the pronoun dictionary, competition and realisation."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from regbench.discourse import Document, Prediction
from regbench.features.mentions import Mention, targets
from regbench.storage.files import read_record, write_record
from regbench.systems.base import System
from regbench.systems.realise import as_name, as_pronoun, gold_pronoun


class RuleBased(System):
    pronouns: Mapping[str, str] = MappingProxyType({})  # by label; it works untrained too

    @abstractmethod
    def pronominalise(self, r: Mention) -> tuple[bool, str]:
        """Say whether r is realised as a pronoun, and give the reason in words."""

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for mention in targets(train):
            if nominative := gold_pronoun(mention):
                counts[mention.entity.label][nominative] += 1
        self.pronouns = {label: used.most_common(1)[0][0] for label, used in counts.items()}

    def pronoun(self, r: Mention) -> str | None:
        """Return the entity's commonest pronoun in training, or else that of its attributes."""
        return self.pronouns.get(r.entity.label) or r.language.pronouns.for_entity(r.entity)

    def competes(self, other: Mention, r: Mention) -> bool:
        """Say whether `other` is another entity that could take r's pronoun."""
        if other.reference.entity == r.reference.entity:
            return False
        theirs, ours = self.pronoun(other), self.pronoun(r)
        return theirs == ours or (theirs is None and r.language.pronouns.is_gendered(ours))

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {
            r.reference.id: as_pronoun(r, self.pronoun(r))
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
