"""The kinds of study. Each is one record, and no other file tests a scale's name.

To add one, write its `Scale`, add its name to `ScaleName` in `study.py`, and run `python -m
regbench.reference`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from regbench.human.design.rater_rules import RaterRule, harsh_on_the_original, spread_below
from regbench.human.design.study import Design, ScaleName

_NO_LIMIT = 1e9


class Range(NamedTuple):
    """The scores that a scale allows."""

    low: float
    high: float
    description: str
    whole: bool = False

    def holds(self, score: float) -> bool:
        return self.low <= score <= self.high and (not self.whole or score.is_integer())


class Slider(NamedTuple):
    ends: tuple[str, str, str]  # the labels at the left, the middle and the right
    snap: float = 0  # a pointer this near the middle means the middle
    sides: tuple[str, str, str] | None = None  # words beside the value, instead of its sign


class Check(NamedTuple):
    """An attention check. It is passed if every score on its page lies in the range."""

    instruction: str
    low: float
    high: float
    choices: tuple[str, ...] = ()  # where it is a question; the first is the right one


class Measure(NamedTuple):
    """What a scale records by itself, where raters have no criteria to rate."""

    heading: str
    is_time: bool = False  # then it has no upper end, and lower is better


class Analysis(NamedTuple):
    alpha: float  # for a file of ratings; a study has its own
    by_ranks: bool = False  # signed-rank tests, also for each subset; otherwise ANOVA and Tukey
    counts_preferences: bool = False
    note: str = ""  # under the table


@dataclass(frozen=True, kw_only=True)
class Scale:
    """A kind of study: what its pages ask, and how its ratings are analysed."""

    range: Range

    # The pages
    task: str = "rate how well they are written"  # for the default consent text
    stored: str = "your ratings"
    instructions: str  # {count} is the number of pages
    template: str
    versions: tuple[str, ...] = ("The text",)  # the headings; with two, one is the original
    swaps_sides: bool = False  # the original is on a random side, and a score is for the system
    slider: Slider | None = None
    self_paced: bool = False  # one sentence at a time, timed, and then questions
    checks: tuple[Check, ...]

    # The ratings
    measures: Mapping[str, Measure] = field(default_factory=dict)
    rater_rules: tuple[RaterRule, ...] = ()
    drops_distant_scores: bool = False  # by the paper's rule of three standard deviations
    analysis: Analysis

    # For planning: the standard deviation that is assumed of one system's scores, and its unit.
    assumed_sd: float
    unit: str = "points"

    def criteria(self, design: Design) -> list[str]:
        """List what a study on this scale records for each item."""
        return list(self.measures or design.criteria)

    def heading(self, criterion: str) -> str:
        if measure := self.measures.get(criterion):
            return measure.heading
        return criterion.replace("_", " ").capitalize()

    def lower_is_better(self, criterion: str) -> bool:
        return criterion in self.measures and self.measures[criterion].is_time

    def is_unbounded(self, criterion: str) -> bool:
        """Say whether a score can be so high that it wrecks a mean."""
        if measure := self.measures.get(criterion):
            return measure.is_time
        return self.range.high == _NO_LIMIT


_CHECK = "This page checks that you are reading."
_COLOURS = ("green", "red", "blue", "yellow", "purple")

SCALES: dict[ScaleName, Scale] = {
    "likert": Scale(
        range=Range(1, 7, "a whole number from 1 to 7", whole=True),
        instructions=(
            "You will read {count} texts, one on each page. Rate each from 1 (very bad) to 7 "
            "(very good)."
        ),
        template="points.html",
        checks=tuple(
            Check(f"{_CHECK} Please choose {n} for every question.", n, n) for n in (2, 3)
        ),
        rater_rules=(harsh_on_the_original, spread_below(0.5)),
        analysis=Analysis(0.01, by_ranks=True),
        assumed_sd=1.5,
    ),
    "magnitude": Scale(
        range=Range(1e-9, _NO_LIMIT, "a positive number"),
        instructions=(
            "You will read {count} pairs of texts. The standard text always scores 100. Give the "
            "target text any positive number in proportion: 50 if it is half as good, 100 if it "
            "is as good, 200 if it is twice as good."
        ),
        template="number.html",
        versions=("Standard text (100)", "Target text"),
        checks=tuple(Check(f"{_CHECK} Please type {n} in every box.", n, n) for n in (37, 64)),
        rater_rules=(spread_below(5),),
        drops_distant_scores=True,
        analysis=Analysis(0.01, by_ranks=True),
        assumed_sd=25,
    ),
    "slider": Scale(
        range=Range(1, 5, "a number from 1 to 5"),
        instructions=(
            "You will read {count} texts, one on each page. Move each slider between 1 (very "
            "poor) and 5 (very good)."
        ),
        template="sliders.html",
        slider=Slider(("1 very poor", "3 neither", "5 very good")),
        checks=(
            Check(f"{_CHECK} Please move every slider all the way to the left.", 1, 1.4),
            Check(f"{_CHECK} Please move every slider all the way to the right.", 4.6, 5),
        ),
        analysis=Analysis(0.05),
        assumed_sd=1,
    ),
    "preference": Scale(
        range=Range(-10, 10, "a number from -10 to 10"),
        instructions=(
            "You will read {count} pairs of texts. Move each slider towards the text that you "
            "prefer: the further, the stronger your preference. Click its middle if you have none."
        ),
        template="sliders.html",
        versions=("Text A", "Text B"),
        swaps_sides=True,
        slider=Slider(
            ("A is better", "no preference", "B is better"),
            snap=0.5,
            sides=("for A", "(no preference)", "for B"),
        ),
        checks=(
            Check(f"{_CHECK} Please move every slider all the way to the left.", -10, -8),
            Check(f"{_CHECK} Please move every slider all the way to the right.", 8, 10),
        ),
        analysis=Analysis(0.05, counts_preferences=True),
        assumed_sd=4,
    ),
    "reading": Scale(
        range=Range(0, _NO_LIMIT, "a number that is not negative"),
        task="answer questions about them",
        stored="your answers, your reading times",
        instructions=(
            "You will read {count} texts, one sentence at a time. Read at your usual pace, and "
            "press the space bar or Next as soon as you have understood a sentence. You cannot go "
            "back. After each text come three questions. Your times are recorded, so please stay "
            "on the page during a text, and take your breaks between texts."
        ),
        template="reading.html",
        self_paced=True,
        checks=tuple(
            Check(f"{_CHECK} Please choose {colours[0]}.", 100, 100, colours)
            for colours in (_COLOURS, _COLOURS[::-1])
        ),
        measures={
            "sentence_time": Measure("Sentence, ms ↓", is_time=True),
            "sentence_time_per_character": Measure("Sentence, ms/char ↓", is_time=True),
            "answer_time": Measure("Answer, ms ↓", is_time=True),
            "answer_time_per_character": Measure("Answer, ms/char ↓", is_time=True),
            "answer_accuracy": Measure("Right, %"),
            **{f"q{n}_accuracy": Measure(f"Q{n}, %") for n in (1, 2, 3)},
        },
        analysis=Analysis(
            0.05,
            note=(
                "Belz et al. (2010) found no significant difference in reading time, and count "
                "this method as unreliable."
            ),
        ),
        assumed_sd=20,
        unit="ms per character",
    ),
}


def guess_scale(scores: Sequence[float]) -> ScaleName:
    """Guess the scale of a file of ratings that does not name one."""
    return "magnitude" if median(scores) > 10 else "likert"
