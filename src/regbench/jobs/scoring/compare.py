from pathlib import Path

from regbench.coreference.comparison import add_tukey_subsets, resolver_scores
from regbench.coreference.scoring import ChainScores
from regbench.evaluation.anova import add_grec_analysis
from regbench.evaluation.comparison import compare
from regbench.evaluation.coreference import RESOLVER_METRICS
from regbench.evaluation.protocols import PROTOCOLS
from regbench.evaluation.scores import Scores
from regbench.evaluation.signature import signature
from regbench.storage.files import read_record
from regbench.systems.llm.usage import usage_notes
from regbench.systems.runs import system_of


def run(
    scores: list[Path],
    chain_scores: Path | None,
    statistics: Path,
    usage: list[Path],
    notes: list[Path],
    titles: dict[str, str],
    corpus: str,
    split: str,
    protocol: str,
    preset: str,
    seeds: list[int],
    baselines: str,
    alpha: float,
    resamples: int | None,
    seed: int,
    focus: str | None,
    comparison: Path,
) -> None:
    systems: dict[str, list[Scores]] = {}
    resolved = ChainScores.load(chain_scores) if chain_scores else ChainScores([], {})
    for path in scores:
        counts = resolved.joined(path.stem, Scores.load(path))
        systems.setdefault(system_of(path.stem), []).append(counts)
    metrics = {**PROTOCOLS[protocol].metrics, **RESOLVER_METRICS}
    compared = compare(systems, metrics, alpha, resamples, seed, focus or "", titles)
    compared.resolvers = resolver_scores(resolved)
    if PROTOCOLS[protocol].is_grec:
        add_grec_analysis(compared, systems, metrics)
        add_tukey_subsets(compared, systems)
    compared.signature = signature(
        corpus=corpus,
        split=split,
        data=next(iter(systems.values()))[0].data,
        protocol=protocol,
        export=read_record(statistics, "statistics")["test"]["export"],
        resolvers=",".join(resolved.resolvers),
        preset=preset,
        seeds=",".join(map(str, seeds)),
        baselines=baselines,
        alpha=alpha,
        resamples=compared.resamples,
        seed=seed,
        focus=compared.focus,
    )
    compared.notes.append(f"Signature: {compared.signature}")
    compared.system_notes = usage_notes(usage, titles)
    for path in notes:
        lines = path.read_text("utf-8").splitlines()
        system = system_of(path.stem)
        compared.system_notes += [f"{titles.get(system, system)}: {line}" for line in lines]
    compared.save(comparison)
