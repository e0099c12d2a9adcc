"""All that is learned from references before the final scoring: rewrites, memory and context."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec
from safetensors.numpy import load_file, save

from regbench.features.mentions import Mention
from regbench.features.surroundings import word
from regbench.language.forms import form_of
from regbench.language.pronouns import NOMINATIVE
from regbench.language.tokens import detokenise, normalise
from regbench.storage.files import read_record, write_record
from regbench.systems.ranker.candidates import (
    Candidate,
    alternatives,
    is_genitive,
    pronouns,
    rewritten,
)
from regbench.systems.ranker.context_model import ContextModel
from regbench.systems.ranker.cues import cues
from regbench.systems.ranker.rewrites import Rewrite, learn_rewrites
from regbench.systems.ranker.settings import RankerSettings
from regbench.systems.realise import citation_form, possessive

_MOST_REMEMBERED = 6
CONDITIONS = ("any", "status", "role", "word_before", "word_after", "both_words")


class Slot(NamedTuple):
    """A mention, with what takes time to work out about it."""

    mention: Mention
    cues: list[str]
    conditions: tuple[str, ...]  # under which memory is counted; one for each of CONDITIONS
    alternatives: list[Candidate]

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
        )
        conditions = tuple(f"{number} {value}" for number, value in enumerate(values))
        return cls(mention, cues(mention, settings.without), conditions, alternatives(mention))

    def answer(self) -> str:
        return normalise(self.mention.gold.text)


class Recollection(msgspec.Struct):
    """What training wrote for one entity."""

    spellings: dict[str, str] = {}  # by normalised expression
    counts: dict[str, dict[str, int]] = {}  # by condition, then by normalised expression


NOTHING = Recollection()


@dataclass
class Knowledge:
    rewrites: list[Rewrite]
    memory: dict[str, Recollection]  # by label
    context: ContextModel = field(init=False)
    _offers: dict[object, list[Candidate]] = field(default_factory=dict)

    @classmethod
    def learn(cls, slots: Sequence[Slot], settings: RankerSettings, seed: int) -> "Knowledge":
        named = [
            (
                slot.mention.entity.label,
                slot.answer().removesuffix(" 's" * is_genitive(slot.mention)),
            )
            for slot in slots
            if not slot.alternatives and slot.answer() not in NOMINATIVE
        ]
        rewrites = learn_rewrites(
            [] if "rewrites" in settings.without else named, settings.min_entities
        )
        knowledge = cls(rewrites, {} if "memory" in settings.without else _remember(slots))
        examples, owners = [], []
        for slot in slots:
            keys = [candidate.key for candidate in knowledge.offer(slot)]
            if slot.answer() in keys:
                examples.append((slot.cues, knowledge.offer(slot), keys.index(slot.answer())))
                owners.append(slot.mention.entity.label)
        knowledge.context = ContextModel.fit(examples, owners, settings, seed)
        return knowledge

    def offer(self, slot: Slot) -> list[Candidate]:
        """The candidates that need no memory of the entity."""
        if slot.alternatives:
            return slot.alternatives
        entity, genitive = slot.mention.entity, is_genitive(slot.mention)
        if (entity, genitive) not in self._offers:
            derived = rewritten(entity.label, self.rewrites, genitive) + pronouns(entity)
            self._offers[entity, genitive] = derived
        return self._offers[entity, genitive]

    def remembered(self, slot: Slot) -> list[Candidate]:
        """The entity's commonest expressions in training, overall and between the same words."""
        entity, known = slot.mention.entity, self.memory.get(slot.mention.entity.label, NOTHING)
        if slot.alternatives or known is NOTHING:
            return []
        overall, here = (list(known.counts.get(slot.conditions[n], ())) for n in (0, -1))
        usages = []
        for key in dict.fromkeys(overall[:_MOST_REMEMBERED] + here[:2]):
            if entity.gender == "unknown" and NOMINATIVE.get(key) in ("he", "she"):
                continue
            text = known.spellings[key]
            if is_genitive(slot.mention) and key not in NOMINATIVE:
                text = possessive(text)
            usages.append(Candidate(text, normalise(text), form_of(key), "seen in training"))
        return usages

    def save(self, folder: Path) -> None:
        parts = {
            "rewrites": self.rewrites,
            "memory": self.memory,
            "cues": self.context.cues,
            "traits": self.context.traits,
        }
        write_record(folder / "knowledge.json", "ranker", msgspec.to_builtins(parts))
        (folder / "context.safetensors").write_bytes(save(self.context.weights))

    @classmethod
    def load(cls, folder: Path) -> "Knowledge":
        stored = read_record(folder / "knowledge.json", "ranker")
        rewrites = msgspec.convert(stored["rewrites"], list[Rewrite])
        knowledge = cls(rewrites, msgspec.convert(stored["memory"], dict[str, Recollection]))
        weights = load_file(folder / "context.safetensors")
        knowledge.context = ContextModel(stored["cues"], stored["traits"], weights)
        return knowledge


def _remember(slots: Sequence[Slot]) -> dict[str, Recollection]:
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    spellings = Counter((slot.mention.entity.label, citation_form(slot.mention)) for slot in slots)
    for slot in slots:
        for condition in slot.conditions:
            counts[slot.mention.entity.label, condition][slot.answer()] += 1
    memory: defaultdict[str, Recollection] = defaultdict(Recollection)
    for (label, text), _ in spellings.most_common():
        memory[label].spellings.setdefault(normalise(text), detokenise(text))
    for (label, condition), written in counts.items():
        memory[label].counts[condition] = dict(written.most_common())
    return dict(memory)
