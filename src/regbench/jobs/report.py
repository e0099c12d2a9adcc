from functools import partial
from pathlib import Path

from regbench.evaluation.results import Comparison
from regbench.report.bibliography import author_and_year
from regbench.report.glossary import Terms
from regbench.report.pages.chapter import browser_texts, chapter_of, draw_plots
from regbench.report.pages.findings import findings
from regbench.report.pages.html import render_page
from regbench.report.render.plots import system_styles
from regbench.report.section import Section
from regbench.report.table import SAMPLE_WARNING
from regbench.report.tables.human import StudySection, analysed, human_table
from regbench.storage.datasets import read_dataset
from regbench.storage.files import atomic, read_record, write_text
from regbench.storage.predictions import read_predictions

_PAGE_BYTES = 4_900_000  # the texts get what the tables and plots leave of this
_FEWEST_TEXT_BYTES = 1_000_000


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
    scored = [section for section in sections if section.comparison]
    titles = [pair for section in sections for pair in section.titles.items()]
    styles = system_styles(system for system, _ in titles)
    chapters = {}
    with atomic(plots) as aside:
        aside.mkdir()
        for section in scored:
            documents = read_dataset(section.files_among(datasets)[0], section.files_among(layers))
            files = section.files_among(predictions)
            by_system = {path.stem: read_predictions(path, documents) for path in files}
            shortlists = next(iter(section.files_among(coverage)), None)
            covered = read_record(shortlists, "coverage") if shortlists else {}
            pictures = draw_plots(section, styles, benchmarks, aside)
            chapters[section.corpus] = chapter_of(section, documents, by_system, covered, pictures)
    rated: dict[str, Comparison] = {}
    for study in studies:
        if ratings := analysed(study):
            rated.setdefault(study.design.corpus, ratings)
            if chapter := chapters.get(study.design.corpus):
                chapter.details["Human evaluation"] += human_table("", [study]).blocks
    notes = [f"{section.title}: {note}" for section in scored for note in section.schedule_notes()]
    notes += [note for s in sections if not s.comparison for note in s.data_notes()]
    render = partial(
        render_page,
        "report.html",
        preset=preset,
        warning=SAMPLE_WARNING if preset == "sample" else "",
        chapters=list(chapters.values()),
        findings=findings({section.corpus: section for section in sections}, rated),
        notes=notes,
        author_and_year=author_and_year,
    )
    room = _PAGE_BYTES - len(render(terms=Terms(titles), texts=[]).encode())
    texts = browser_texts(list(chapters.values()), max(room, _FEWEST_TEXT_BYTES))
    write_text(page, render(terms=Terms(titles), texts=texts))
