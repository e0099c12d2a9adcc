"""Every pair of systems: matrices for the main metrics, and all tests in the CSV."""

from collections.abc import Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from regbench.evaluation.p_values import p_figure
from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.results import PairTest
from regbench.report import names
from regbench.report.notes import (
    data_notes,
)
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import Section
from regbench.report.stored_notes import stored_rows_notes
from regbench.report.table import Block, Cell, Table


def _block(heading: str, header: list[str], rows: list[list[Cell]], metric: str) -> Block:
    block = Block(heading, header, rows, lower_is_better=ALL_METRICS[metric].lower_is_better)
    if block.lower_is_better:
        block.notes.append("Lower is better, so a minus means that the row's system is ahead.")
    return block


def matrix(heading: str, tests: Sequence[PairTest], titles: dict[str, str], alpha: float) -> Block:
    systems = list(dict.fromkeys(name for test in tests for name in (test.system, test.other)))
    cells = {}
    for test in tests:
        cells[test.other, test.system] = Cell(
            names.figure(test.metric, -test.difference + 0, "+"),
            aside=p_figure(test.p_corrected, alpha),
            bold=test.p_corrected <= alpha,
        )
    rows = [
        [
            Cell(titles.get(row, row)),
            *(cells.get((row, column), Cell("")) for column in systems[:-1]),
        ]
        for row in systems[1:]
    ]
    header = ["", *(titles.get(system, system) for system in systems[:-1])]
    return _block(heading, header, rows, tests[0].metric)


def against_the_rest(
    heading: str, tests: Sequence[PairTest], titles: dict[str, str], alpha: float, focus: str
) -> Block:
    """Lay out, in one row, the tests of the system in focus against each other one."""
    turned = [
        replace(test, system=test.other, other=focus, difference=-test.difference)
        if test.system == focus
        else test
        for test in tests
    ]
    cells = [matrix("", [test], titles, alpha).rows[0][1] for test in turned]
    header = ["", *(titles.get(test.system, test.system) for test in turned)]
    return _block(heading, header, [[Cell(titles.get(focus, focus)), *cells]], tests[0].metric)


def _add(table: Table, section: Section) -> None:
    comparison = section.comparison
    families: dict[tuple[str, str], list[PairTest]] = {}
    for test in comparison.tests:
        significant = str(test.p_corrected <= comparison.alpha).lower()
        fields = msgspec.structs.astuple(test)
        table.records.append([section.name, section.split_title, *fields, significant])
        is_subdomain = section.scoring.is_grec and test.subset != "all"
        if test.metric in section.scoring.main_metrics() and not is_subdomain:
            families.setdefault((test.subset, test.metric), []).append(test)
    place = f"{section.title} {section.set_title}"
    draw = partial(against_the_rest, focus=comparison.focus) if comparison.focus else matrix
    blocks = [
        draw(
            f"{place}, {comparison.headings.get(subset, subset)}, {names.heading(metric)}, "
            "paired randomisation tests",
            tests,
            section.titles,
            comparison.alpha,
        )
        for (subset, metric), tests in families.items()
    ] or [Block(f"{place}: one system, so nothing to compare")]
    blocks[0].notes[:0] = [
        "Each cell is the row's score minus the column's, with the corrected p in brackets; "
        f"bold is significant, with p at most {comparison.alpha:g}. The number of resamples limits "
        "how small p can be. The CSV has every metric and subset.",
        *comparison.notes,
        *stored_rows_notes(section),
        *data_notes(section),
    ]
    table.blocks += blocks


SIGNIFICANCE = TableRecord(
    description="The paired tests. Its CSV has a row for each pair of systems.",
    name="significance",
    caption="Significance tests",
    fill=each_corpus(_add),
    columns=["corpus", "split", *PairTest.__struct_fields__, "significant"],
    chapter="Significance",
    position=30,
)
