"""The ids of the texts that repeat, which the notes under other tables only count."""

from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import Section
from regbench.report.table import Block, Cell, Table


def _add(table: Table, section: Section) -> None:
    pairs = section.counts["test"]["repeats"]["pairs"]
    table.records += [[section.name, later, b, split, a] for split, a, later, b in pairs]
    if pairs:
        rows = [[Cell(f"{b} ({later})"), Cell(f"{a} ({split})")] for split, a, later, b in pairs]
        header = ["Text", "The same or nearly the same as"]
        table.blocks.append(Block("Texts that repeat between the splits", header, rows))


REPEATS = TableRecord(
    description="The ids of the texts that repeat between a corpus's splits. The report lists "
    "them, and the table is made on request.",
    name="{corpus}-repeats",
    caption="Repeated texts in {section.title}",
    fill=each_corpus(_add),
    columns=["corpus", "split", "document", "earlier_split", "earlier_document"],
    reads=(),
    is_default=lambda section: False,
    chapter="Repeated texts",
    position=900,
)
