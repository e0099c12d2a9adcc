"""A mention, with what takes time to work out about it."""

from collections import Counter
from typing import NamedTuple

from regbench.discourse import Word
from regbench.features.mentions import Mention
from regbench.features.surroundings import word
from regbench.language.probabilities import FIVE_FORMS, five_way_form
from regbench.language.tokens import normalise
from regbench.systems.ranker.candidates import Candidate, alternatives
from regbench.systems.ranker.cues import cues
from regbench.systems.ranker.pretrained_evidence import UNREAD, Reading
from regbench.systems.ranker.settings import RankerSettings

CONDITIONS = ("any", "status", "role", "word_before", "word_after", "both_words")
# In these, another slot counts as its label.
NARROW_CONDITIONS = (
    "two_before",
    "two_after",
    "three_before",
    "three_after",
    "four_around",
    "previous_entity",
)


_SPANS = ((-2, 0), (0, 2), (-3, 0), (0, 3), (-2, 2))


def _stretch(mention: Mention, first: int, last: int) -> str:
    """Return the words from so many places before the slot to so many after it."""
    document = mention.document
    tokens = document.sentences[mention.sentence].tokens
    return " ".join(
        token.text.lower() if isinstance(token, Word) else document.entities[token.entity].label
        for token in tokens[max(0, mention.index + first) : mention.index + last + 1]
    )


class Slot(NamedTuple):
    mention: Mention
    cues: list[str]
    conditions: tuple[str, ...]  # under which memory is counted; CONDITIONS, then NARROW_CONDITIONS
    alternatives: list[Candidate]
    reading: Reading = UNREAD
    added: tuple[float, ...] = ()  # a variant's features, which are among the cues too

    @classmethod
    def of(cls, mention: Mention, settings: RankerSettings) -> "Slot":
        before, after = word(mention, -1), word(mention, 1)
        status = f"{min(mention.ordinal, 1)}"
        values = (
            "",
            status,
            f"{status} {mention.reference.role}",
            before,
            after,
            f"{status} {before} {after}",
            *(f"{status} {_stretch(mention, *span)}" for span in _SPANS),
            f"{status} {mention.previous.entity.label if mention.previous else ''} {before}",
        )
        conditions = tuple(f"{number} {value}" for number, value in enumerate(values))
        return cls(mention, cues(mention, settings.without), conditions, alternatives(mention))

    def answer(self) -> str:
        return normalise(self.mention.gold.text, self.mention.language)

    def form_shares(self) -> dict[int, float]:
        """Return the share of the writers who took each form, by its place in FIVE_FORMS."""
        language = self.mention.language
        counts = Counter(five_way_form(answer, language) for answer in self.mention.reference.gold)
        return {FIVE_FORMS.index(form): count / counts.total() for form, count in counts.items()}
