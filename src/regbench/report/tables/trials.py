"""The table of a trial: every system on the same few texts, with no published figure beside it."""

from collections.abc import Sequence

from regbench.discourse import Document
from regbench.evaluation.results import Comparison
from regbench.report.section import Section
from regbench.report.table import Table
from regbench.report.tables.scores import detectable_notes, grid, intervals


def add_trial(
    table: Table,
    section: Section,
    comparison: Comparison,
    documents: Sequence[Document],
    seed: int,
    row_notes: Sequence[str],
) -> None:
    results = [r for r in comparison.results if r.subset == "all" and section.shows(r.metric)]
    for result in results:
        result.corpus, result.split = section.name, section.split_title
        result.subset = f"trial-{len(documents)}"
    references = sum(len(document.targets()) for document in documents)
    heading = (
        f"{section.title} {section.set_title}, {len(documents):,} of "
        f"{section.counts()[section.split]['documents']:,} texts ({references:,} references)"
    )
    block = grid(heading, results, section.titles)
    block.notes += [
        f"This is a trial on texts that were drawn with seed {seed}. Every system is scored on "
        "those texts alone, so its figures cannot be compared with those of another table. "
        "The counts of a prompted row are for all the texts that it answered.",
        *row_notes,
        *detectable_notes(section, comparison, ["all"]),
        *comparison.notes,
        *section.change_notes(),
    ]
    table.add_results(results)
    table.blocks += [block, intervals(heading, results, section.titles)]
