"""What RREG-S and RREG-L share: the pronoun dictionary, competition and realisation."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from regbench.discourse import Document, Prediction
from regbench.features.mentions import Mention, targets
from regbench.language.forms import EMPTY
from regbench.storage.files import read_record, write_record
from regbench.systems.base import System
from regbench.systems.learned_pronouns import LearnedPronouns
from regbench.systems.realise import as_name, gold_pronoun, label_form


class RuleBased(System):
    pronouns: Mapping[str, str] = MappingProxyType({})  # by label; it works untrained too
    learned = LearnedPronouns()

    @abstractmethod
    def pronominalise(self, r: Mention) -> tuple[bool, str]:
        """Say whether r is realised as a pronoun, and give the reason in words."""

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for mention in targets(train):
            if nominative := gold_pronoun(mention):
                counts[mention.entity.label][nominative] += 1
        self.pronouns = {label: used.most_common(1)[0][0] for label, used in counts.items()}
        self.learned = LearnedPronouns.learn(targets(train))

    def pronoun(self, r: Mention) -> str | None:
        """Return the entity's commonest pronoun in training, or else that of its attributes.

        Where nouns have genders, the attributes come first: the German "sein" is of "er" and "es".
        """
        pronouns, trained = r.language.pronouns, self.pronouns.get(r.entity.label)
        if not pronouns.third_person:
            return f"{r.entity.gender} {r.entity.number}"  # all that is known of it
        if r.language.grammar.has_noun_gender:
            return pronouns.for_entity(r.entity) or trained
        return trained or pronouns.for_entity(r.entity)

    def competes(self, other: Mention, r: Mention) -> bool:
        """Say whether `other` is another entity that could take r's pronoun."""
        if other.reference.entity == r.reference.entity:
            return False
        theirs, ours = self.pronoun(other), self.pronoun(r)
        return theirs == ours or (theirs is None and r.language.pronouns.is_gendered(ours))

    def _form(self, r: Mention) -> str:
        """Choose the form. A pronoun is dropped in the kind of slot where it mostly is."""
        if not self.pronominalise(r)[0]:
            return label_form(r)
        return EMPTY if self.learned.is_dropped(r) else "pronoun"

    def _written(self, r: Mention) -> Prediction:
        if (form := self._form(r)) == "pronoun":
            return self.learned.pronoun(r, self.pronoun(r))
        return Prediction("", EMPTY) if form == EMPTY else as_name(r)

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {r.reference.id: self._written(r) for r in targets(documents)}

    def predict_forms(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {r.reference.id: Prediction("", self._form(r)) for r in targets(documents)}

    def save(self, folder: Path) -> None:
        write_record(folder / "pronouns.json", "pronouns", {"pronouns": dict(self.pronouns)})
        self.learned.save(folder)

    def load(self, folder: Path) -> None:
        self.pronouns = read_record(folder / "pronouns.json", "pronouns")["pronouns"]
        self.learned = LearnedPronouns.load(folder)
