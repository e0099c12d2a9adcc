"""The pronouns and zeros of a training set, for a language whose record does not settle them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from regbench.discourse import Prediction
from regbench.features.mentions import Mention
from regbench.features.surroundings import tag
from regbench.language.forms import EMPTY
from regbench.storage.files import read_record, write_record
from regbench.systems.realise import as_name, as_pronoun

_FILE = "learned-pronouns.json"


def _contexts(mention: Mention, kind: str) -> list[str]:
    """Describe the slot as a pronoun must agree with it, and then in less and less detail."""
    entity, after_preposition = mention.entity, tag(mention, -1) == "IN"
    role = mention.reference.role
    details = [kind, role, after_preposition and role != "subject", entity.number, entity.gender]
    return [" ".join(map(str, details[:count])) for count in range(len(details), 1, -1)]


@dataclass(frozen=True)
class LearnedPronouns:
    commonest: dict[str, str] = field(default_factory=dict)  # by context; a zero is ""

    @classmethod
    def learn(cls, mentions: Iterable[Mention]) -> "LearnedPronouns":
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for mention in (m for m in mentions if m.language.grammar.drops_pronouns):
            kinds = {"pronoun": ("any", "spoken"), EMPTY: ("any",)}.get(mention.gold.form, ())
            for context in (context for kind in kinds for context in _contexts(mention, kind)):
                counts[context][mention.gold.text.lower()] += 1
        return cls({context: texts.most_common(1)[0][0] for context, texts in counts.items()})

    def _find(self, mention: Mention, kind: str) -> str | None:
        known = (context for context in _contexts(mention, kind) if context in self.commonest)
        return next((self.commonest[context] for context in known), None)

    def is_dropped(self, mention: Mention) -> bool:
        """Say whether training has a zero more often than any one pronoun in such a slot."""
        return bool(self.commonest) and self._find(mention, "any") == ""

    def pronoun(self, mention: Mention, nominative: str | None) -> Prediction:
        """Write the pronoun of the language's record, or where it has none, that of training."""
        if mention.language.pronouns.third_person:
            return as_pronoun(mention, nominative)
        text = self._find(mention, "spoken")
        return Prediction(text, "pronoun") if text else as_name(mention)

    def save(self, folder: Path) -> None:
        if self.commonest:
            write_record(folder / _FILE, "learned pronouns", {"commonest": self.commonest})

    @classmethod
    def load(cls, folder: Path) -> "LearnedPronouns":
        file = folder / _FILE
        return cls(read_record(file, "learned pronouns")["commonest"] if file.exists() else {})
