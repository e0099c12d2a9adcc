"""An estimate of how long a study takes one rater, from the words of its texts."""

from collections.abc import Sequence
from statistics import fmean

from regbench.human.design.questions import PER_TEXT
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Design, Text
from regbench.language.display import plain

# Assumptions, which a pilot replaces.
WORDS_A_MINUTE, SECONDS_AN_ANSWER, MINUTES_TO_BEGIN = 200, 6, 2
_WORDS_A_SENTENCE, _SENTENCES, _WORDS_A_TRIPLE = 20, 7, 12


def counted_words(texts: Sequence[Text]) -> float:
    """Count the words of the average text, with its triples."""
    return fmean(
        len(plain(text.original).split()) + sum(len(" ".join(t).split()) for t in text.triples)
        for text in texts
    )


def assumed_words(design: Design) -> float:
    """Guess the words of the average text, for a study that has not been created."""
    if not design.sizes:
        return _WORDS_A_SENTENCE * (design.sentences or _SENTENCES)
    triples = sum(size * n for counts in design.sizes.values() for size, n in enumerate(counts, 1))
    return _WORDS_A_TRIPLE * triples / design.text_count


def texts_for_each_rater(design: Design) -> float:
    return design.text_count * len(design.systems) / design.lists


def estimated_minutes(design: Design, words: float) -> float:
    """Estimate one rater's minutes, given the words of the average text."""
    scale, texts = SCALES[design.scale], texts_for_each_rater(design) + design.practice
    answers = PER_TEXT if scale.self_paced else len(design.criteria)
    reading = texts * words * len(scale.versions) / WORDS_A_MINUTE
    answering = (texts + design.attention_checks) * answers * SECONDS_AN_ANSWER / 60
    return MINUTES_TO_BEGIN + reading + answering
