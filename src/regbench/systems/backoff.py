"""Content selection by back-off (Castro Ferreira et al. 2018)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from regbench.features.mentions import Mention
from regbench.language.record import Language
from regbench.language.tokens import normalise
from regbench.storage.files import read_record, write_record
from regbench.systems.realise import citation_form

Key = tuple[str, ...]


class BackOff:
    """An entity's most frequent expression of a form. Features come most important first."""

    def __init__(self, best: dict[Key, str]) -> None:
        self._best = best

    @classmethod
    def learn(
        cls, examples: Iterable[tuple[Mention, Sequence[str]]], language: Language
    ) -> "BackOff":
        seen = Counter(
            ((mention.entity.label, mention.gold.form, *features), citation_form(mention))
            for mention, features in examples
        )
        counts: defaultdict[Key, Counter[str]] = defaultdict(Counter)
        spellings: dict[Key, str] = {}
        for (key, text), count in seen.most_common():
            spelling = spellings.setdefault((key[0], normalise(text, language)), text)
            for length in range(2, len(key) + 1):
                counts[key[:length]][spelling] += count
        return cls({key: texts.most_common(1)[0][0] for key, texts in counts.items()})

    def find(self, mention: Mention, form: str, features: Sequence[str]) -> str | None:
        """Drop one feature at a time, the least important first, until training has a match."""
        for length in range(len(features), -1, -1):
            if (key := (mention.entity.label, form, *features[:length])) in self._best:
                return self._best[key]
        return None

    def save(self, folder: Path) -> None:
        rows = [[*key, text] for key, text in self._best.items()]
        write_record(folder / "content.json", "back-off", {"rows": rows})

    @classmethod
    def load(cls, folder: Path) -> "BackOff":
        rows = read_record(folder / "content.json", "back-off")["rows"]
        return cls({tuple(key): text for *key, text in rows})
