from dataclasses import replace
from pathlib import Path
from typing import Any

from regbench.evaluation.comparison import compare
from regbench.evaluation.scores import Scores
from regbench.report.render.files import write_table
from regbench.report.section import Section
from regbench.report.tables.genres import genre_of, genres_table
from regbench.storage.datasets import read_dataset
from regbench.systems.runs import system_of


def run(
    section: Section,
    statistics: Path,
    dataset: Path,
    scores: list[Path],
    evaluation: dict[str, Any],
    md: Path,
    tex: Path,
    csv: Path,
) -> None:
    section, documents = section.with_files([statistics]), read_dataset(dataset, layers=[])
    genres = {document.group_id: genre_of(document) for document in documents}
    systems: dict[str, list[Scores]] = {}
    for path in scores:
        counts = Scores.load(path)
        by_genre = replace(counts, subsets=[genres[group] for group in counts.groups])
        systems.setdefault(system_of(path.stem), []).append(by_genre)
    metrics = {name: section.scoring.metrics[name] for name in section.scoring.main_metrics()}
    settings = [evaluation[key] for key in ("alpha", "resamples", "seed", "focus")]
    write_table(
        genres_table(section, documents, compare(systems, metrics, *settings)), md, tex, csv
    )
