from functools import partial
from pathlib import Path

from regbench.report.bibliography import author_and_year
from regbench.report.glossary import Terms
from regbench.report.names import stand_ins
from regbench.report.notes import data_notes, pretraining_notes
from regbench.report.pages.chapter import browser_texts, chapter_of, draw_plots, merged_blocks
from regbench.report.pages.findings import findings
from regbench.report.pages.html import render_page
from regbench.report.render.plots import can_draw, system_styles
from regbench.report.section import Section
from regbench.report.table import SAMPLE_WARNING
from regbench.storage.files import atomic, write_text

_PAGE_BYTES = 4_900_000  # the texts get what the tables and plots leave of this
_FEWEST_TEXT_BYTES = 1_000_000


def run(preset: str, sections: list[Section], benchmarks: Path, page: Path, plots: Path) -> None:
    """Write the report, and its plots as files."""
    scored = [section for section in sections if section.has_data]
    titles = [pair for section in sections for pair in section.titles.items()]
    styles = system_styles(system for system, _ in titles)
    with atomic(plots) as aside:
        aside.mkdir()
        chapters = [chapter_of(s, draw_plots(s, styles, benchmarks, aside)) for s in scored]
    notes = [note for s in sections if not s.has_data for note in data_notes(s)]
    notes += pretraining_notes(s.titles[system] for s in scored for system in s.pretrained)
    render = partial(
        render_page,
        "report.html",
        preset=preset,
        warning=SAMPLE_WARNING if preset == "sample" else "",
        chapters=chapters,
        merged=merged_blocks(chapters),
        findings=findings({section.corpus: section for section in sections}),
        notes=notes,
        stand_ins=stand_ins(dict(titles), can_draw),
        author_and_year=author_and_year,
    )
    room = _PAGE_BYTES - len(render(terms=Terms(titles), texts=[]).encode())
    texts = browser_texts(chapters, max(room, _FEWEST_TEXT_BYTES))
    write_text(page, render(terms=Terms(titles), texts=texts))
