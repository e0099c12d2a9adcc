from pathlib import Path

from regbench.evaluation.comparison import compare
from regbench.evaluation.metrics import METRICS
from regbench.evaluation.scores import Scores


def run(
    systems: list[tuple[str, list[Path]]],
    alpha: float,
    resamples: int | None,
    seed: int,
    comparison: Path,
) -> None:
    scores = {system: [Scores.load(path) for path in paths] for system, paths in systems}
    compare(scores, METRICS, alpha, resamples, seed).save(comparison)
