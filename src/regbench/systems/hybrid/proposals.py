"""Candidates that no rewrite of the label gives, from asking the language model about it."""

import re
from collections.abc import Iterable

import numpy as np

from regbench.language.record import Language
from regbench.language.tokens import normalise
from regbench.systems.hybrid.cloze import MOST_PIECES
from regbench.systems.hybrid.language_model import LanguageModel
from regbench.systems.ranker.candidates import Candidate, described

_NOUNS, _LEAST_CHANCE = 2, 0.1


def _prompt(model: LanguageModel, template: str, label: str) -> tuple[int, ...]:
    fields = {"{mask}": (model.mask,), "{label}": model.split(f" {label}")[:MOST_PIECES]}
    parts = filter(None, re.split(r" ?(\{mask\}|\{label\})", template))
    return tuple(piece for part in parts for piece in fields.get(part) or model.split(part))


def propose(
    model: LanguageModel, labels: Iterable[str], language: Language
) -> dict[str, tuple[Candidate, ...]]:
    """Offer each label descriptions such as "the city", and an adjective such as "Dutch"."""
    ordered = sorted(set(labels))
    proposals: dict[str, list[Candidate]] = {label: [] for label in ordered}

    def answers(template: str, most: int) -> Iterable[tuple[str, str, float]]:
        prompts = [_prompt(model, template, label) for label in ordered if template]
        for number, _, [chances] in model.read(prompts, "hybrid, proposing"):
            for piece in sorted(np.argpartition(-chances, most)[:most], key=lambda p: -chances[p]):
                word = model.word(int(piece))
                if chances[piece] >= _LEAST_CHANCE and word.isalpha():
                    yield ordered[number], word, float(chances[piece])

    for label, word, chance in answers(language.cloze.kind_prompt, _NOUNS):
        if word.islower():
            noun = described(word, "a noun from the pretrained model", language)
            proposals[label].append(noun._replace(traits=(*noun.traits, f"sure {chance > 0.3}")))
    for label, word, _ in answers(language.cloze.origin_prompt, 1):
        if word.istitle():
            origin = "an adjective from the pretrained model"
            traits = (origin, f"begins as the label {word[:3] == label[:3]}")
            proposals[label].append(
                Candidate(word, normalise(word, language), "name", origin, traits)
            )
    return {label: tuple(candidates) for label, candidates in proposals.items()}
