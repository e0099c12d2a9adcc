"""How metrics, systems and the criteria of human studies are named to a reader."""

from collections.abc import Callable, Mapping

from regbench.evaluation.protocols import ALL_METRICS


def heading(measure: str) -> str:
    return ALL_METRICS[measure].title if measure in ALL_METRICS else measure


def spelt_out(measure: str) -> str:
    """Name a measure in full, for where no table stands around it."""
    metric = ALL_METRICS.get(measure)
    return metric.long_name or metric.title if metric else measure.capitalize()


def in_a_sentence(measure: str) -> str:
    """Name a measure inside a sentence, without the capital that it has when it stands alone."""
    first, *rest = spelt_out(measure).split(" ")
    return " ".join([first.lower() if first[1:].islower() else first, *rest])


def figure(measure: str, value: float, sign: str = "") -> str:
    """Format a score. A metric that runs from 0 to 1 has more decimals."""
    decimals = ALL_METRICS[measure].decimals if measure in ALL_METRICS else 2
    return f"{value:{sign}.{decimals}f}"


def difference(measure: str, size: float) -> str:
    """Format a rough difference between two scores."""
    return figure(measure, size) if ALL_METRICS[measure].decimals > 2 else f"{size:.1f} points"


def with_direction(measure: str) -> str:
    """Name a measure in full, and say so if a lower score is the better one."""
    is_lower_better = measure in ALL_METRICS and ALL_METRICS[measure].lower_is_better
    return spelt_out(measure) + (" (lower is better)" if is_lower_better else "")


def stand_ins(titles: Mapping[str, str], can_show: Callable[[str], bool]) -> dict[str, str]:
    """Map each title that a font cannot show to its system's name, which stands in for it."""
    return {title: system for system, title in titles.items() if not can_show(title)}
