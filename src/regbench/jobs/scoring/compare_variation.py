from pathlib import Path

from msgspec.structs import replace

from regbench.evaluation.comparison import compare
from regbench.evaluation.results import Comparison
from regbench.evaluation.scores import Scores
from regbench.evaluation.signature import signature
from regbench.evaluation.variation import VARIATION_METRICS, YARDSTICKS
from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record
from regbench.systems.llm.usage import usage_notes
from regbench.systems.runs import system_of


def _by_system(scores: list[Path]) -> dict[str, list[Scores]]:
    systems: dict[str, list[Scores]] = {}
    for path in scores:
        systems.setdefault(system_of(path.stem), []).append(Scores.load(path))
    return systems


def _add(whole: Comparison, part: Comparison, subset: str, heading: str) -> None:
    whole.headings[subset] = heading
    for field in ("results", "tests", "detectable", "seeds"):
        getattr(whole, field).extend(replace(row, subset=subset) for row in getattr(part, field))


def run(
    scores: list[Path],
    borrowed_scores: list[Path],
    shared: Path | None,
    dataset: Path,
    statistics: Path,
    usage: list[Path],
    borrowed_usage: list[Path],
    titles: dict[str, str],
    corpus: str,
    split: str,
    folds: int,
    source: str,
    source_title: str,
    handed_in: list[str],
    preset: str,
    seeds: list[int],
    baselines: str,
    alpha: float,
    resamples: int | None,
    seed: int,
    focus: str | None,
    comparison: Path,
) -> None:
    def compared(systems: dict[str, list[Scores]]) -> Comparison:
        return compare(systems, VARIATION_METRICS, alpha, resamples, seed, focus or "", titles)

    systems = _by_system(scores)
    whole = compared(systems)
    whole.headings["all"] = (
        f"cross-validated in {folds} folds of texts" if folds else f"{split} set"
    )
    if shared and borrowed_scores:
        part = compared(_by_system(borrowed_scores))
        _add(whole, part, f"from-{source}", f"trained on {source_title}")
        whole.shared_texts = read_record(shared, "shared")["titles"]
        whole.notes.append(
            f"Training on {source_title} leaves out the texts that it shares with this corpus "
            f"({len(whole.shared_texts)})."
        )
    elif not shared:
        whole.notes.append(
            f"No system is trained on {source_title}, since {source} is not enabled."
        )
    if handed_in:
        whole.notes.append(f"What {', '.join(handed_in)} learned from is not known to regbench.")
    documents = read_dataset(dataset, layers=[])
    for name, yardstick in YARDSTICKS.items():
        alone = compared({name: [Scores.of(yardstick.distances(documents))]})
        _add(whole, alone, "yardsticks", "yardsticks")
        whole.titles[name] = yardstick.title
    whole.signature = signature(
        corpus=corpus,
        split=split,
        data=next(iter(systems.values()))[0].data,
        protocol="variation",
        export=read_record(statistics, "statistics")["test"]["export"],
        preset=preset,
        seeds=",".join(map(str, seeds)),
        baselines=baselines,
        alpha=alpha,
        resamples=whole.resamples,
        seed=seed,
        focus=whole.focus,
    )
    whole.notes.append(f"Signature: {whole.signature}")
    elsewhere = {row: f"{title} trained on {source_title}" for row, title in titles.items()}
    whole.system_notes = usage_notes(usage, titles) + usage_notes(borrowed_usage, elsewhere)
    whole.save(comparison)
