"""The tables of scores, with the published figure beside ours."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.results import Result
from regbench.report.blocks import grid, intervals
from regbench.report.notes import (
    cra_notes,
    data_notes,
    detectable_notes,
    system_notes,
)
from regbench.report.published import published
from regbench.report.record import Fill, TableRecord
from regbench.report.section import COMPARISON, MODELS, Section
from regbench.report.stored_notes import marked_titles
from regbench.report.table import Table

_AS_PUBLISHED = (
    'The columns marked "as publ." follow the scorer of Cunha et al. (2020), which leaves dates '
    "and other constants untokenised. Compare the paper's BLEU and text accuracy with those."
)


def results_of(section: Section) -> list[Result]:
    """List our results, each with its published figure, and then those that are only published."""
    figures = published(section.published_as) if section.split == "test" else {}
    results = section.comparison.results if section.has_data else []
    scored, ours = {(r.system, r.metric) for r in results}, {r.system for r in results}
    in_table_4 = [key for key, figure in figures.items() if figure.table == "4"]
    empty = []
    if not section.has_data:
        empty = in_table_4
    elif not section.scoring.has_words:  # the cells that need words
        empty = [key for key in in_table_4 if key[1] in ours and key[1:] not in scored]
    theirs = section.known.published_titles.keys() - ours  # no predictions of these are known
    empty += [key for key in figures if key[1] in theirs and key not in empty]
    results = section.labelled(
        [*results, *(Result(subset=subset, system=s, metric=m) for subset, s, m in empty)]
    )
    replaced = {(system, ALL_METRICS[metric].stands_for) for system, metric in scored}
    for result in results:
        metric = ALL_METRICS[result.metric].stands_for or result.metric
        figure = figures.get((result.subset, result.system, metric))
        if figure and (result.system, result.metric) not in replaced:
            result.published, result.published_on = float(figure.value), "test"
    return results


def _heading(section: Section, subset: str) -> str:
    counts, headings = section.counts[section.split], section.comparison.headings
    if subset in headings:
        return f"{section.title}, {headings[subset]} ({counts['references']:,} references)"
    size = counts["references" if subset == "all" else f"references_{subset}"]
    return f"{section.title} {section.set_title}, {subset} ({size:,} references)"


def _notes(section: Section, results: Sequence[Result], subsets: Sequence[str]) -> list[str]:
    notes, comparison = [], section.comparison
    if any(result.published is not None for result in results):
        notes.append(section.known.published_note)
    if any(
        ALL_METRICS[m].stands_for and section.has_column(m) for m in {r.metric for r in results}
    ):
        notes.append(_AS_PUBLISHED)
    notes += detectable_notes(section, comparison, subsets) + comparison.notes
    return notes + cra_notes(section, comparison) + system_notes(section) + data_notes(section)


def _fill(
    table: Table,
    sections: Sequence[Section],
    pick: Callable[[list[str]], list[str]] = list,
    annotated: int = 0,
) -> None:
    """Add a block for each subset that `pick` keeps, and put the notes under block `annotated`."""
    later = []
    for section in sections:
        results = results_of(section)
        if section.known.has_long_documents:
            results = [r for r in results if ALL_METRICS[r.metric].for_long_documents]
        if not section.has_data:
            table.add_results(results)
            block = grid(
                f"{section.title}: published figures only", results, section.titles, section.columns
            )
            block.notes += [section.known.published_note, *data_notes(section)]
            table.blocks.append(block)
            continue
        subsets, blocks = pick(list(dict.fromkeys(result.subset for result in results))), []
        titles = section.known.published_titles | section.comparison.titles | marked_titles(section)
        for subset in subsets:
            shown = [result for result in results if result.subset == subset]
            table.add_results(shown)
            blocks.append(grid(_heading(section, subset), shown, titles, section.columns))
            blocks[-1].is_open = subset in ("all", *section.comparison.headings)
            later.append(intervals(_heading(section, subset), shown, titles, section.columns))
        blocks[annotated].notes += _notes(section, results, subsets)
        table.blocks += blocks
    table.blocks += later


SCORES = TableRecord(
    description="The scores of a corpus that is in no numbered table, under the corpus's name.",
    name=lambda section: section.known.tables or [section.corpus],
    caption="Automatic evaluation on {section.title}",
    fill=_fill,
    reads=(COMPARISON, MODELS),
    covers=lambda section: not section.scoring.is_grec,
    chapter="Subsets and intervals",
    position=1,
)


def _of_the_paper(name: str, caption: str, fill: Fill) -> TableRecord:
    """Declare a table of Same et al. (2022), which has the corpora whose records name it."""

    def covers(section: Section) -> bool:
        return SCORES.covers(section) and name in section.known.tables

    description = f"{caption.partition('. ')[2]}, as in Same et al. (2022)."
    record = replace(SCORES, name=name, caption=caption, description=description)
    return replace(record, fill=fill, covers=covers, chapter="", position=0)


TABLE_2 = _of_the_paper(
    "table2",
    "Table 2. Automatic evaluation on WebNLG",
    partial(_fill, pick=lambda subsets: subsets[:1]),
)
TABLE_3 = _of_the_paper(
    "table3",
    "Table 3. Automatic evaluation on WebNLG, seen and unseen domains",
    partial(_fill, pick=lambda subsets: subsets[1:] or subsets, annotated=-1),
)
TABLE_4 = _of_the_paper("table4", "Table 4. Automatic evaluation on long documents", _fill)
