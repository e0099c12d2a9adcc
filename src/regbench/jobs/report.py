import base64
from pathlib import Path
from typing import Any

from msgspec import Struct

from regbench.dataset import read_dataset
from regbench.evaluation.results import Comparison
from regbench.files import atomic, read_record, write_text
from regbench.predictions import read_predictions
from regbench.report.automatic import results_table
from regbench.report.browser import browsable
from regbench.report.errors import errors_table
from regbench.report.figures import figures
from regbench.report.findings import findings
from regbench.report.grec import grec_table
from regbench.report.human import StudySection, analysed, human_table
from regbench.report.pages import render_page
from regbench.report.plots import save_plot
from regbench.report.section import Section
from regbench.report.significance import significance_table
from regbench.report.table import SAMPLE_WARNING

_TEXT_BYTES = 6_000_000  # for all corpora together, which keeps the page under 10 MB


class Part(Struct):
    """The arguments of one corpus's error analysis, and whether its text may be shown."""

    section: Section
    dataset: Path
    layers: list[Path]
    predictions: list[tuple[str, Path]]
    coverage: Path | None
    may_share: bool


def _chapter(part: Part, budget: int, benchmarks: Path, folder: Path) -> dict[str, Any]:
    section, documents = part.section, read_dataset(part.dataset, part.layers)
    predictions = {system: read_predictions(path, documents) for system, path in part.predictions}
    coverage = read_record(part.coverage, "coverage") if part.coverage else {}
    pictures = []
    for name, caption, figure in figures(section, benchmarks):
        save_plot(figure, folder / f"{section.corpus}-{name}.pdf")
        save_plot(figure, svg := folder / f"{section.corpus}-{name}.svg")
        pictures.append((caption, base64.b64encode(svg.read_bytes()).decode()))
    scores = grec_table(section) if section.protocol == "geval" else results_table("", [section])
    return {
        "name": section.corpus,
        "title": section.title,
        "pictures": pictures,
        "human": [],
        "scores": scores.blocks,
        "significance": significance_table([section]).blocks,
        "errors": errors_table(section, documents, predictions, coverage).blocks,
        "texts": {
            "title": section.title,
            "systems": [section.titles[system] for system in predictions],
            "total": sum(bool(document.targets()) for document in documents),
            "texts": browsable(documents, predictions, budget),
        }
        if part.may_share
        else None,
    }


def run(
    preset: str,
    parts: list[Part],
    waiting: list[Section],
    studies: list[StudySection],
    benchmarks: Path,
    page: Path,
    plots: Path,
) -> None:
    with atomic(plots) as aside:
        aside.mkdir()
        chapters = [_chapter(part, _TEXT_BYTES // len(parts), benchmarks, aside) for part in parts]
    rated: dict[str, Comparison] = {}
    for study in studies:
        if ratings := analysed(study):
            rated.setdefault(study.design.corpus, ratings)
            for chapter in (c for c in chapters if c["name"] == study.design.corpus):
                chapter["human"] += human_table("", [study]).blocks
    sections = {
        section.corpus: section for section in [*(part.section for part in parts), *waiting]
    }
    notes = [
        f"{section.title}: {note}"
        for section in sections.values()
        for note in (section.schedule_notes() if section.comparison else section.data_notes())
    ]
    values = {"preset": preset, "warning": SAMPLE_WARNING * (preset == "sample"), "notes": notes}
    write_text(
        page,
        render_page("report.html", findings=findings(sections, rated), chapters=chapters, **values),
    )
