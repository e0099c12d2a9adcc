from pathlib import Path

from regbench.evaluation.comparison import compare
from regbench.evaluation.protocols import PROTOCOLS
from regbench.evaluation.scores import Scores
from regbench.evaluation.signature import signature
from regbench.storage.files import read_record
from regbench.systems.runs import system_of


def run(
    scores: list[Path],
    statistics: Path,
    corpus: str,
    split: str,
    protocol: str,
    preset: str,
    seeds: list[int],
    alpha: float,
    resamples: int | None,
    seed: int,
    focus: str | None,
    comparison: Path,
) -> None:
    systems: dict[str, list[Scores]] = {}
    for path in scores:
        systems.setdefault(system_of(path.stem), []).append(Scores.load(path))
    metrics = PROTOCOLS[protocol].metrics
    compared = compare(systems, metrics, alpha, resamples, seed, focus or "")
    if PROTOCOLS[protocol].is_grec:
        from regbench.evaluation.anova import add_grec_analysis  # scipy is slow to import

        add_grec_analysis(compared, systems, metrics)
    compared.signature = signature(
        corpus=corpus,
        split=split,
        data=next(iter(systems.values()))[0].data,
        protocol=protocol,
        export=read_record(statistics, "statistics")["test"]["export"],
        preset=preset,
        seeds=",".join(map(str, seeds)),
        alpha=alpha,
        resamples=compared.resamples,
        seed=seed,
        focus=compared.focus,
    )
    compared.notes.append(f"Signature: {compared.signature}")
    compared.save(comparison)
