from pathlib import Path

from regbench.evaluation.comparison import compare
from regbench.evaluation.protocols import METRICS_OF, Protocol
from regbench.evaluation.scores import Scores
from regbench.evaluation.signature import signature
from regbench.storage.files import read_record


def run(
    systems: list[tuple[str, list[Path]]],
    protocol: Protocol,
    place: dict[str, str],
    statistics: Path,
    training: dict[str, str],
    alpha: float,
    resamples: int | None,
    seed: int,
    comparison: Path,
) -> None:
    scores = {system: [Scores.load(path) for path in paths] for system, paths in systems}
    found = compare(scores, METRICS_OF[protocol], alpha, resamples, seed)
    if protocol == "geval":
        from regbench.evaluation.anova import add_grec_analysis  # scipy is slow to import

        add_grec_analysis(found, scores, METRICS_OF[protocol])
    data = next(iter(scores.values()))[0].data
    settings = {"alpha": alpha, "resamples": found.resamples, "seed": seed}
    export = read_record(statistics, "statistics")["test"]["export"]
    found.signature = signature(
        **place, data=data, protocol=protocol, export=export, **training, **settings
    )
    found.notes.append(f"Signature: {found.signature}")
    found.save(comparison)
