"""One corpus's part of the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from regbench.discourse import Document
from regbench.evaluation.results import Comparison
from regbench.report.glossary import Entry, glossary
from regbench.report.leaders import Leader, leaders, ranking
from regbench.report.pages.browser import BySystem, browsable, size_of
from regbench.report.pages.figures import plots_of
from regbench.report.render.plots import Style, add_title, inline_svg, save_plot
from regbench.report.section import Section
from regbench.report.table import Block
from regbench.report.tables.coreference import resolver_block
from regbench.report.tables.errors import errors_table
from regbench.report.tables.grec import grec_table
from regbench.report.tables.ranks import rank_blocks
from regbench.report.tables.scores import results_table
from regbench.report.tables.significance import significance_table
from regbench.storage.predictions import has_words

Picture = tuple[str, dict[str, str]]  # a caption, and an SVG for each panel


@dataclass
class Chapter:
    section: Section
    documents: Sequence[Document]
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
        """For the browser, which starts with the two best systems."""
        best, *others = self.written
        return {
            "name": self.section.corpus,
            "title": self.section.title,
            "systems": [[system, self.section.titles[system]] for system in self.written],
            "best": best,
            "runnerUp": others[0] if others else best,
            "total": sum(bool(document.targets()) for document in self.documents),
            "texts": browsable(self.documents, self.written, budget),
        }


def draw_plots(
    section: Section, styles: Mapping[str, Style], benchmarks: Path, folder: Path
) -> list[Picture]:
    """Each is also saved in `folder`."""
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


def chapter_of(
    section: Section,
    documents: Sequence[Document],
    predictions: BySystem,
    coverage: Mapping[str, float],
    pictures: list[Picture],
) -> Chapter:
    assert section.comparison is not None
    comparison = Comparison.load(section.comparison)
    scores = grec_table(section) if section.scoring.is_grec else results_table("", [section])
    unfolded = len({"all", *comparison.headings})  # a block for each way of training
    best_first = dict.fromkeys(
        [*ranking(section, comparison, section.scoring.headline), *predictions]
    )
    return Chapter(
        section=section,
        documents=documents,
        written={s: predictions[s] for s in best_first if has_words(predictions[s])},
        entry=glossary().corpora.get(section.name),
        leaders=list(leaders(section, comparison)),
        scores=[*scores.blocks[:unfolded], *rank_blocks(section, comparison)],
        pictures=pictures,
        details={
            "Subsets and intervals": scores.blocks[unfolded:],
            "Coreference resolvers": [resolver_block(section, comparison)]
            if comparison.resolvers
            else [],
            "Significance": significance_table([section]).blocks,
            "Error analysis": errors_table(section, documents, predictions, coverage).blocks,
            "Human evaluation": [],
        },
    )


def browser_texts(chapters: Sequence[Chapter], budget: int) -> list[dict[str, Any]]:
    """The small corpora go first, and leave the bytes that they do not need to the large ones."""
    shown = [chapter for chapter in chapters if chapter.has_texts]
    by_size = sorted(shown, key=lambda chapter: sum(len(d.targets()) for d in chapter.documents))
    texts = {}
    for done, chapter in enumerate(by_size):
        texts[chapter.section.corpus] = chapter.texts(budget // (len(shown) - done))
        budget -= size_of(texts[chapter.section.corpus])
    return [texts[chapter.section.corpus] for chapter in shown]
