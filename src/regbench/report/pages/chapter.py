"""One corpus's part of the report."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from regbench.report.glossary import Entry, glossary
from regbench.report.leaders import Leader, leaders, ranking
from regbench.report.pages.browser import BySystem, browsable, size_of
from regbench.report.pages.figures import plots_of
from regbench.report.record import table_records
from regbench.report.render.plots import Style, add_title, inline_svg, save_plot
from regbench.report.section import Section
from regbench.report.table import Block, Cell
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
    merged: list[Block]  # those that are shown once for all corpora

    @property
    def has_texts(self) -> bool:
        return self.section.may_share and self.section.scoring.has_words and bool(self.written)

    def texts(self, budget: int) -> dict[str, Any]:
        """Return the data of the text browser, with the best system first."""
        return {
            "name": self.section.corpus,
            "title": self.section.title,
            "systems": [[system, self.section.titles[system]] for system in self.written],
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
        save_plot(figure, folder / f"{name}.svg")
        panels = {label: inline_svg(plot.figure([label]), name + label) for label in plot.panels}
        pictures.append((plot.caption, panels))
    return pictures


def chapter_of(section: Section, pictures: list[Picture]) -> Chapter:
    """Gather the blocks that the tables' records give for this corpus."""
    blocks = [(r.chapter, b) for r in table_records().values() for b in r.chapter_blocks(section)]
    scores = [block for _, block in blocks if block.is_open]
    said = {note for block in scores for note in block.notes}  # each table's file has them anew
    details: dict[str, list[Block]] = defaultdict(list)
    for heading, block in blocks:
        if not (block.is_open or block.is_merged):
            details[heading].append(replace(block, notes=[n for n in block.notes if n not in said]))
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
        merged=[block for _, block in blocks if block.is_merged],
    )


def merged_blocks(chapters: Sequence[Chapter]) -> list[Block]:
    """Join the corpora's one-column blocks that have the same heading, largest figures first."""
    by_heading: dict[str, list[tuple[str, Block]]] = defaultdict(list)
    for chapter in chapters:
        for block in chapter.merged:
            by_heading[block.heading].append((chapter.section.title, block))
    merged = []
    for heading, titled in by_heading.items():
        columns = [{row[0]: row[1] for row in block.rows} for _, block in titled]
        totals: Counter[Cell] = Counter()
        for column in columns:
            totals.update({n: float(cell.text.replace(",", "")) for n, cell in column.items()})
        rows = [[n, *(c.get(n, Cell("")) for c in columns)] for n, _ in totals.most_common()]
        kind, unit = titled[0][1].header
        merged.append(Block(f"{heading}, {unit}", [kind, *(title for title, _ in titled)], rows))
    return merged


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
