"""All that is learned from references before the final scoring: rewrites, memory and context."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np
from safetensors.numpy import load_file, save

from regbench.language.forms import EMPTY, form_of
from regbench.language.probabilities import FIVE_FORMS
from regbench.language.record import Language
from regbench.language.registry import shared_language
from regbench.language.tokens import detokenise, normalise
from regbench.storage.files import read_record, write_record
from regbench.systems.ranker.candidates import (
    Candidate,
    described,
    in_case,
    pronouns,
    rewritten,
    short_forms,
)
from regbench.systems.ranker.context_model import Array, Choice, ContextModel, Example
from regbench.systems.ranker.rewrites import Rewrite, learn_rewrites
from regbench.systems.ranker.settings import RankerSettings
from regbench.systems.ranker.slots import CONDITIONS, Slot
from regbench.systems.realise import citation_form, gold_pronoun

_MOST_REMEMBERED = 6
VERSION = 2  # version 1 had one context model, no model of forms and no kinds
_FORM_OFFER = [Candidate("", "", form, "", (form,)) for form in FIVE_FORMS]


class Recollection(msgspec.Struct):
    """What training wrote for one entity."""

    spellings: dict[str, str] = {}  # by normalised expression
    counts: dict[str, dict[str, int]] = {}  # by condition, then by normalised expression


NOTHING = Recollection()


@dataclass
class Knowledge:
    rewrites: list[Rewrite]
    memory: dict[str, Recollection]  # by label
    kinds: list[str]  # the entity types that training has as descriptions, such as "the city"
    short: list[str]  # outside English, the pronouns that training has, and "" for a zero
    context: ContextModel = field(init=False)
    forms: ContextModel | None = None  # unlike `context`, it learns from every slot
    _offers: dict[object, list[Candidate]] = field(default_factory=dict)

    @classmethod
    def learn(cls, slots: Sequence[Slot], settings: RankerSettings, seed: int) -> "Knowledge":
        language = shared_language([slot.mention.document for slot in slots])
        named = [
            (slot.mention.entity, _without_genitive(slot))
            for slot in slots
            if not (slot.alternatives or gold_pronoun(slot.mention) or _is_short(slot))
        ]
        rewrites = learn_rewrites(
            [] if "rewrites" in settings.without else [(e.label, text) for e, text in named],
            settings.min_entities,
            language,
        )
        definite = language.determiners.with_definite
        kinds = sorted({entity.type for entity, text in named if text == definite(entity.type)})
        # A spelling that one author or text alone has will not be another's.
        used = {(s.answer(), s.mention.document.group_id) for s in slots if _is_short(s)}
        short = sorted(text for text, n in Counter(text for text, _ in used).items() if n > 1)
        memory = {} if "memory" in settings.without else _remember(slots, language)
        knowledge = cls(rewrites, memory, kinds, short)
        of_words, of_forms = [], []
        for slot in slots:
            choice, entity = knowledge.choice(slot), slot.mention.entity.label
            keys = [candidate.key for candidate in choice.offer]
            if slot.answer() in keys:
                of_words.append(Example(choice, {keys.index(slot.answer()): 1}, entity))
            of_forms.append(Example(choice._replace(offer=_FORM_OFFER), slot.form_shares(), entity))
        knowledge.context = ContextModel.fit(of_words, settings, seed)
        knowledge.forms = ContextModel.fit(of_forms, settings, seed)
        return knowledge

    def choice(self, slot: Slot) -> Choice:
        return Choice(slot.cues, slot.reading.vector, self.offer(slot))

    def form_chances(self, slots: Sequence[Slot]) -> Array:
        """Return the probability of each form, as [slots, FIVE_FORMS]."""
        if self.forms is None:
            return np.full((len(slots), len(FIVE_FORMS)), np.nan)
        return self.forms.chances([Choice(s.cues, s.reading.vector, _FORM_OFFER) for s in slots])

    def offer(self, slot: Slot) -> list[Candidate]:
        """List the candidates that need no memory of the entity."""
        if slot.alternatives:
            return slot.alternatives
        mention = slot.mention
        entity, language, place = mention.entity, mention.language, mention.reference
        agreement = (mention.case, place.role, place.attributes.get("ending"))
        key = (entity, mention.is_genitive if language.has_papers_slots else agreement)
        if key not in self._offers:
            offer = rewritten(mention, self.rewrites)
            if language.has_papers_slots:
                offer += pronouns(entity, language)
            else:
                offer += short_forms(mention, self.short)
            by_type = described(entity.type, "the entity's type", language)
            added = [by_type] if entity.type in self.kinds else []
            for candidate in [*added, *slot.reading.proposals]:
                cased = in_case(candidate, mention) if mention.is_genitive else candidate
                if all(cased.key != other.key for other in offer):
                    offer.append(cased)
            self._offers[key] = offer
        return self._offers[key]

    def remembered(self, slot: Slot) -> list[Candidate]:
        """List the entity's commonest expressions in training, overall and in this context."""
        entity, known = slot.mention.entity, self.memory.get(slot.mention.entity.label, NOTHING)
        if slot.alternatives or known is NOTHING:
            return []
        overall, here, *narrow = (
            list(known.counts.get(condition, ()))
            for condition in (slot.conditions[0], *slot.conditions[len(CONDITIONS) - 1 :])
        )
        usages, language = [], slot.mention.language
        for key in dict.fromkeys(
            overall[:_MOST_REMEMBERED] + here[:2] + [keys[0] for keys in narrow if keys]
        ):
            text = known.spellings[key]
            pronoun = language.pronouns.nominative_of(text, entity.label)
            form = form_of(text, language, entity.label)
            if entity.gender == "unknown" and language.pronouns.is_gendered(pronoun):
                continue
            if key in self.short:
                form = "pronoun" if text else EMPTY
            elif slot.mention.is_genitive and not pronoun:
                text = language.possessive(text, entity)
            usages.append(Candidate(text, normalise(text, language), form, "seen in training"))
        return usages

    def save(self, folder: Path) -> None:
        parts: dict[str, object] = {
            "rewrites": self.rewrites,
            "memory": self.memory,
            "kinds": self.kinds,
            "cues": self.context.cues,
            "traits": self.context.traits,
        }
        if self.short:
            parts["short"] = self.short
        if self.forms is not None:
            parts["forms"] = {"cues": self.forms.cues, "traits": self.forms.traits}
            (folder / "forms.safetensors").write_bytes(save(self.forms.tensors()))
        write_record(folder / "knowledge.json", "ranker", msgspec.to_builtins(parts), VERSION)
        (folder / "context.safetensors").write_bytes(save(self.context.tensors()))

    @classmethod
    def load(cls, folder: Path) -> "Knowledge":
        stored = read_record(folder / "knowledge.json", "ranker", VERSION)
        knowledge = cls(
            msgspec.convert(stored["rewrites"], list[Rewrite]),
            msgspec.convert(stored["memory"], dict[str, Recollection]),
            stored.get("kinds", []),
            stored.get("short", []),
        )
        tensors = load_file(folder / "context.safetensors")
        knowledge.context = ContextModel.of(stored["cues"], stored["traits"], tensors)
        if forms := stored.get("forms"):
            tensors = load_file(folder / "forms.safetensors")
            knowledge.forms = ContextModel.of(forms["cues"], forms["traits"], tensors)
        return knowledge


def _is_short(slot: Slot) -> bool:
    """Say whether the answer is a pronoun or a zero, in a language for which those are learned."""
    mention = slot.mention
    return mention.gold.form in ("pronoun", EMPTY) and not mention.language.has_papers_slots


def _without_genitive(slot: Slot) -> str:
    answer = slot.answer()
    return slot.mention.language.without_possessive(answer) if slot.mention.is_genitive else answer


def _remember(slots: Sequence[Slot], language: Language) -> dict[str, Recollection]:
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    spellings = Counter((slot.mention.entity.label, citation_form(slot.mention)) for slot in slots)
    for slot in slots:
        for condition in slot.conditions:
            counts[slot.mention.entity.label, condition][slot.answer()] += 1
    memory: defaultdict[str, Recollection] = defaultdict(Recollection)
    for (label, text), _ in spellings.most_common():
        memory[label].spellings.setdefault(normalise(text, language), detokenise(text, language))
    for (label, condition), written in counts.items():
        memory[label].counts[condition] = dict(written.most_common())
    return dict(memory)
