"""One corpus's part of the report."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from regbench.report.glossary import Entry, glossary
from regbench.report.leaders import Leader, leaders, ranking
from regbench.report.pages.browser import BySystem, browsable, size_of
from regbench.report.pages.figures import plots_of
from regbench.report.record import table_records
from regbench.report.render.plots import Style, add_title, inline_svg, save_plot
from regbench.report.section import Section
from regbench.report.table import Block
from regbench.storage.predictions import has_words

Picture = tuple[str, dict[str, str]]  # a caption, and an SVG for each panel


@dataclass
class Chapter:
    section: Section
    written: BySystem  # by the systems that write words, best first
    entry: Entry | None
    leaders: list[Leader]
    scores: list[Block]
    pictures: list[Picture]
    details: dict[str, list[Block]]  # by the heading under which they are folded away

    @property
    def has_texts(self) -> bool:
        return self.section.may_share and self.section.scoring.has_words and bool(self.written)

    def texts(self, budget: int) -> dict[str, Any]:
        """Return the data of the text browser, which starts with the two best systems."""
        best, *others = self.written
        return {
            "name": self.section.corpus,
            "title": self.section.title,
            "systems": [[system, self.section.titles[system]] for system in self.written],
            "best": best,
            "runnerUp": others[0] if others else best,
            "total": sum(bool(document.targets()) for document in self.section.documents),
            "texts": browsable(self.section.documents, self.written, budget),
        }


def draw_plots(
    section: Section, styles: Mapping[str, Style], benchmarks: Path, folder: Path
) -> list[Picture]:
    """Draw a corpus's plots for the page, and save each in `folder` too."""
    pictures = []
    for plot in plots_of(section, styles, benchmarks):
        name, figure = f"{section.corpus}-{plot.name}", plot.figure(list(plot.panels))
        add_title(figure, f"{section.title}, {section.set_title}", section.sample)
        save_plot(figure, folder / f"{name}.pdf")
        figure.set_layout_engine("none")  # it is laid out now, which takes most of the time
        save_plot(figure, folder / f"{name}.svg")
        panels = {label: inline_svg(plot.figure([label]), name + label) for label in plot.panels}
        pictures.append((plot.caption, panels))
    return pictures


def chapter_of(section: Section, pictures: list[Picture]) -> Chapter:
    """Gather the blocks that the tables' records give for this corpus."""
    scores: list[Block] = []
    details: dict[str, list[Block]] = defaultdict(list)
    for record in table_records().values():
        for block in record.chapter_blocks(section):
            (scores if block.is_open else details[record.chapter]).append(block)
    comparison, predictions = section.comparison, section.predictions
    best_first = dict.fromkeys(
        [*ranking(section, comparison, section.scoring.headline), *predictions]
    )
    return Chapter(
        section=section,
        written={s: predictions[s] for s in best_first if has_words(predictions[s])},
        entry=glossary().corpora.get(section.name),
        leaders=list(leaders(section, comparison)),
        scores=scores,
        pictures=pictures,
        details=details,
    )


def browser_texts(chapters: Sequence[Chapter], budget: int) -> list[dict[str, Any]]:
    """Share the bytes among the corpora. Small ones leave what they do not need to the large."""
    shown = [chapter for chapter in chapters if chapter.has_texts]
    by_size = sorted(
        shown, key=lambda chapter: sum(len(d.targets()) for d in chapter.section.documents)
    )
    texts = {}
    for done, chapter in enumerate(by_size):
        texts[chapter.section.corpus] = chapter.texts(budget // (len(shown) - done))
        budget -= size_of(texts[chapter.section.corpus])
    return [texts[chapter.section.corpus] for chapter in shown]
