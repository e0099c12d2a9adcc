"""How metrics, and the criteria of human studies, are named to a reader."""

from regbench.evaluation.protocols import ALL_METRICS


def heading(measure: str) -> str:
    return ALL_METRICS[measure].title if measure in ALL_METRICS else measure


def spelt_out(measure: str) -> str:
    """Its name where no table stands around it."""
    metric = ALL_METRICS.get(measure)
    return metric.long_name or metric.title if metric else measure.capitalize()
