import base64
from pathlib import Path
from typing import Any, NamedTuple

from regbench.evaluation.results import Comparison
from regbench.report.automatic import results_table
from regbench.report.browser import browsable, size_of
from regbench.report.errors import errors_table
from regbench.report.figures import figures
from regbench.report.findings import findings, leaders
from regbench.report.grec import grec_table
from regbench.report.human import StudySection, analysed, human_table
from regbench.report.pages import render_page
from regbench.report.plots import save_plot
from regbench.report.section import Section
from regbench.report.significance import significance_table
from regbench.report.table import SAMPLE_WARNING
from regbench.storage.datasets import read_dataset
from regbench.storage.files import atomic, read_record, write_text
from regbench.storage.predictions import has_words, read_predictions

_TEXT_BYTES = 6_000_000  # for all corpora together, which keeps the page under 10 MB


class Part(NamedTuple):
    """One corpus's files."""

    section: Section
    dataset: Path
    layers: list[Path]
    predictions: list[Path]
    coverage: Path | None


def _chapter(part: Part, budget: int, benchmarks: Path, folder: Path) -> dict[str, Any]:
    section, documents = part.section, read_dataset(part.dataset, part.layers)
    predictions = {path.stem: read_predictions(path, documents) for path in part.predictions}
    coverage = read_record(part.coverage, "coverage") if part.coverage else {}
    assert section.comparison is not None
    pictures = []
    for name, caption, figure in figures(section, benchmarks):
        save_plot(figure, folder / f"{section.corpus}-{name}.pdf")
        save_plot(figure, svg := folder / f"{section.corpus}-{name}.svg")
        pictures.append((caption, base64.b64encode(svg.read_bytes()).decode()))
    scores = grec_table(section) if section.scoring.is_grec else results_table("", [section])
    written = {system: texts for system, texts in predictions.items() if has_words(texts)}
    return {
        "name": section.corpus,
        "title": section.title,
        "leaders": leaders(section, Comparison.load(section.comparison)),
        "split": section.set_title,
        "is_withheld": not section.may_share,
        "pictures": pictures,
        "human": [],
        "scores": scores.blocks,
        "significance": significance_table([section]).blocks,
        "errors": errors_table(section, documents, predictions, coverage).blocks,
        "texts": {
            "title": section.title,
            "systems": [section.titles[system] for system in written],
            "total": sum(bool(document.targets()) for document in documents),
            "texts": browsable(documents, written, budget),
        }
        if section.may_share and section.scoring.has_words
        else None,
    }


def run(
    preset: str,
    sections: list[Section],
    studies: list[StudySection],
    statistics: list[Path],
    comparisons: list[Path],
    models: list[Path],
    datasets: list[Path],
    layers: list[Path],
    predictions: list[Path],
    coverage: list[Path],
    rated_datasets: list[Path],
    rated_predictions: list[Path],
    benchmarks: Path,
    page: Path,
    plots: Path,
) -> None:
    sections = [section.with_files(statistics, comparisons, models) for section in sections]
    studies = [s.with_files(statistics, rated_datasets, layers, rated_predictions) for s in studies]
    waiting = [section for section in sections if not section.comparison]
    parts = [
        Part(
            section,
            section.files_among(datasets)[0],
            section.files_among(layers),
            section.files_among(predictions),
            next(iter(section.files_among(coverage)), None),
        )
        for section in sections
        if section.comparison
    ]
    with atomic(plots) as aside:
        aside.mkdir()
        # The small corpora go first, and leave what they do not need to the large ones.
        built, budget = {}, _TEXT_BYTES
        for done, part in enumerate(sorted(parts, key=lambda part: part.dataset.stat().st_size)):
            chapter = _chapter(part, budget // (len(parts) - done), benchmarks, aside)
            built[part.section.corpus] = chapter
            budget -= size_of(chapter["texts"])
    chapters = [built[part.section.corpus] for part in parts]
    rated: dict[str, Comparison] = {}
    for study in studies:
        if ratings := analysed(study):
            rated.setdefault(study.design.corpus, ratings)
            if study.design.corpus in built:
                built[study.design.corpus]["human"] += human_table("", [study]).blocks
    by_corpus = {section.corpus: section for section in sections}
    notes = [
        f"{part.section.title}: {note}" for part in parts for note in part.section.schedule_notes()
    ]
    notes += [note for section in waiting for note in section.data_notes()]
    values = {
        "preset": preset,
        "warning": SAMPLE_WARNING if preset == "sample" else "",
        "notes": notes,
    }
    write_text(
        page,
        render_page(
            "report.html", findings=findings(by_corpus, rated), chapters=chapters, **values
        ),
    )
