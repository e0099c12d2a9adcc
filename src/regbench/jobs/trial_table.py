from pathlib import Path

from msgspec.structs import replace

from regbench.discourse import Prediction
from regbench.evaluation.comparison import compare
from regbench.evaluation.protocols import count
from regbench.evaluation.scores import Scores
from regbench.evaluation.trials import trial_documents
from regbench.pipeline.config.shape import Evaluation
from regbench.report.render.files import write_table
from regbench.report.section import Section
from regbench.report.table import Table
from regbench.report.tables.trials import add_trial
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import read_predictions
from regbench.systems.llm.usage import usage_notes
from regbench.systems.runs import system_of


def run(
    section: Section,
    evaluation: Evaluation,
    limits: dict[str, int],
    statistics: Path,
    dataset: Path,
    folds: list[Path],
    trials: list[Path],
    predictions: list[Path],
    trial_usage: list[Path],
    usage: list[Path],
    md: Path,
    tex: Path,
    csv: Path,
) -> None:
    section, split = section.with_files([statistics]), read_dataset(dataset, layers=[])
    by_run: dict[str, dict[str, Prediction]] = {
        path.stem: read_predictions(path, split) for path in predictions
    }
    for row, limit in limits.items():
        by_run[row] = {}
        for fold, path in zip(folds, (p for p in trials if p.stem == row), strict=True):
            if share := trial_documents(split, limit, evaluation.seed, read_dataset(fold, [])):
                by_run[row] |= read_predictions(path, share)
    table = Table(f"Trial on a part of {section.title}", sample=section.sample)
    for limit in sorted(set(limits.values())):
        documents = [replace(d, subset="") for d in trial_documents(split, limit, evaluation.seed)]
        slots = [slot.id for document in documents for slot in document.targets()]
        systems: dict[str, list[Scores]] = {}
        for name, predicted in by_run.items():
            if limits.get(name, limit) >= limit:  # a larger trial has these texts too
                scores = count(section.protocol, documents, {s: predicted[s] for s in slots})
                systems.setdefault(system_of(name), []).append(scores)
        comparison = compare(
            systems,
            section.scoring.metrics,
            evaluation.alpha,
            evaluation.resamples,
            evaluation.seed,
            evaluation.focus or "",
        )
        shown = [path for path in (*trial_usage, *usage) if path.stem in systems]
        notes = usage_notes(shown, section.titles)
        add_trial(table, section, comparison, documents, evaluation.seed, notes)
    write_table(table, md, tex, csv)
