"""What a table is. Its rule, its three files and its part of the report all follow from this.

A table's module needs no listing and no rule. Every start of the workflow imports it, so import a
slow library inside the function that uses it. `tables/genres.py` is a short example.
"""

import pkgutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from regbench.evaluation.results import Result
from regbench.report import tables
from regbench.report.section import COMPARISON, Section
from regbench.report.table import Block, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Fill = Callable[[Table, Sequence[Section]], None]


@dataclass(frozen=True, kw_only=True)
class TableRecord:
    # Its file's name. With {corpus} in it, each corpus has a table of its own.
    name: str | Callable[[Section], Iterable[str]]
    caption: str  # {section} is its first corpus
    description: str = ""  # for docs/reference/tables.md
    fill: Fill  # adds the blocks, with their rows and notes, and the rows of the CSV
    columns: Sequence[str] = Result.__struct_fields__  # of the CSV
    reads: tuple[str, ...] = (COMPARISON,)  # of each corpus; see `regbench.report.section`
    # These two are asked before any job has run, so they cannot open the section's files.
    covers: Callable[[Section], bool] = lambda section: section.has_data
    is_default: Callable[[Section], bool] = lambda section: True  # or else it is made on request
    needs: str = "the data of {corpus}"  # for a user who asks for it where it covers nothing
    chapter: str = ""  # the heading of its blocks in each corpus's chapter of the report
    excerpt: Callable[[Section], list[Block]] | None = None  # if the chapter is not to have all
    position: int = 100  # in a chapter; and of two tables with one name, the earlier is made
    plot: "Callable[[Table, Sequence[Section]], Figure] | None" = None  # saved as PDF and PNG

    def names(self, section: Section) -> Iterable[str]:
        """List the tables of this record that a corpus is in."""
        if not self.covers(section):
            return []
        if callable(self.name):
            return self.name(section)
        return [self.name.format(corpus=section.corpus)]

    def build(self, name: str, sections: Sequence[Section]) -> Table:
        caption = self.caption.format(section=sections[0])
        table = Table(caption, sample=sections[0].sample, columns=self.columns, name=name)
        self.fill(table, sections)
        return table

    def chapter_blocks(self, section: Section) -> list[Block]:
        """Return what the report shows of this table for one corpus."""
        if not (self.chapter and self.covers(section)):
            return []
        return self.excerpt(section) if self.excerpt else self.build("", [section]).blocks


def each_corpus(add: Callable[[Table, Section], None]) -> Fill:
    """Fill a table with one corpus after another."""

    def fill(table: Table, sections: Sequence[Section]) -> None:
        for section in sections:
            add(table, section)

    return fill


@cache
def table_records() -> dict[str, TableRecord]:
    """Find the records in the modules of `regbench.report.tables`, and key them by module:NAME."""
    found = {
        id(value): (f"{module.name}:{name}", value)  # once, even if another module imports it
        for module in pkgutil.iter_modules(tables.__path__, f"{tables.__name__}.")
        for name, value in vars(import_module(module.name)).items()
        if isinstance(value, TableRecord)
    }
    return dict(sorted(found.values(), key=lambda item: item[1].position))
