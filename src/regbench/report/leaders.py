"""The best system on a corpus by each of its main measures, and those that it is tied with."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from regbench.evaluation.comparison import best_first
from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.results import Comparison
from regbench.report import names
from regbench.report.glossary import system_entry
from regbench.report.notes import networks_with_one_seed
from regbench.report.section import Section

_MOST_NAMED = 3


class Leader(NamedTuple):
    measure: str
    system: str
    score: str
    standing: str
    is_tied: bool


def _listed(titles: list[str]) -> str:
    if len(titles) > _MOST_NAMED:
        titles = [*titles[: _MOST_NAMED - 1], f"{len(titles) - _MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(titles[:-1]), titles[-1]]))


def ranking(
    section: Section, comparison: Comparison, metric: str, subset: str = "all"
) -> dict[str, float]:
    """Return the score of each system that competes, best first."""
    values = {
        result.system: result.value
        for result in comparison.results
        if (result.subset, result.metric) == (subset, metric)
        and result.value is not None
        and not system_entry(result.system, section.titles.get(result.system, "")).reference
    }
    return {s: values[s] for s in best_first(values, ALL_METRICS[metric].lower_is_better)}


def leader(
    section: Section, comparison: Comparison, metric: str, subset: str = "all"
) -> Leader | None:
    """Find the best system, and those that the corrected paired test cannot tell from it."""
    if not (values := ranking(section, comparison, metric, subset)):
        return None
    best, *others = values
    p_values = {
        test.other if test.system == best else test.system: test.p_corrected
        for test in comparison.tests
        if (test.subset, test.metric) == (subset, metric) and best in (test.system, test.other)
    }
    tied = [
        section.titles.get(system, system)
        for system in others
        if p_values.get(system, 0) > comparison.alpha or values[system] == values[best]
    ]
    if tied:
        standing = f"tied with {_listed(tied)}"
    elif not others:
        standing = "the only system"
    elif all(system in p_values for system in others):
        unrepeated = networks_with_one_seed(section, [best, others[0]])
        everyone = _listed([section.titles.get(system, system) for system in others])
        standing = f"ahead of {everyone}" + (", with one seed" if unrepeated else "")
    else:
        standing = "not tested against all others"
    measure = names.with_direction(metric) + (
        "" if subset == "all" else f", {comparison.headings[subset]}"
    )
    score = names.figure(metric, values[best])
    return Leader(measure, section.titles.get(best, best), score, standing, bool(tied))


def leaders(section: Section, comparison: Comparison) -> Iterator[Leader]:
    """Find the leader by each main measure, for each way in which the systems were trained."""
    cases = product(section.scoring.main_metrics(), dict.fromkeys(["all", *comparison.headings]))
    return filter(None, (leader(section, comparison, *case) for case in cases))
