"""What the language model makes of each slot."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regbench.discourse import Document
from regbench.language.registry import shared_language
from regbench.systems.hybrid.cloze import Passage, passages
from regbench.systems.hybrid.language_model import LanguageModel

_LIKELIEST = 8


class Response(NamedTuple):
    states: NDArray[np.float16]  # at the mask, then the mean over the label
    expected: dict[str, float]  # the chance of each function word and likely word at the mask
    label_chance: float  # of any piece of the label
    shows_label: bool


def respond(
    model: LanguageModel, documents: Sequence[Document], length: int, context: int
) -> dict[str, Response]:
    """Return the model's response to each slot. It reads no answer, not even in training."""
    alike: dict[tuple[int, ...], list[Passage]] = {}  # the same words are read once
    for document in documents:
        for passage in passages(document, model.split, model.mask, length, context):
            alike.setdefault(tuple(passage.pieces), []).append(passage)
    inputs = list(alike)
    language = shared_language(documents)
    watched = language.determiners.articles | language.cloze.watched
    spellings = {
        word: sorted(
            {
                pieces[0]
                for text in (word, f" {word}", word.title(), f" {word.title()}")
                if len(pieces := model.split(text)) == 1
            }
        )
        for word in watched | set(language.pronouns.nominatives)
    }
    responses = {}
    for number, states, chances in model.read(inputs, "hybrid, reading"):
        gaps = zip(*(passage.gaps for passage in alike[inputs[number]]), strict=True)
        for same_gaps, at_mask in zip(gaps, chances, strict=True):
            expected: dict[str, float] = {}
            for piece in np.argpartition(-at_mask, _LIKELIEST)[:_LIKELIEST].tolist():
                word = model.word(piece).lower()
                expected[word] = expected.get(word, 0) + float(at_mask[piece])
            expected |= {word: float(at_mask[pieces].sum()) for word, pieces in spellings.items()}
            for gap in same_gaps:
                start, end = gap.label
                label = states[start:end].sum(0) / max(1, end - start)
                responses[gap.slot] = Response(
                    np.concatenate([states[gap.mask], label]).astype(np.float16),
                    expected,
                    float(at_mask[sorted(set(inputs[number][start:end]))].sum()),
                    gap.shows_label,
                )
    return responses
