"""A table, apart from the format that it is written in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from regbench.evaluation.results import Result


@dataclass(frozen=True)
class Cell:
    text: str
    letters: str = ""
    aside: str = ""  # in brackets after it: the published figure
    bold: bool = False


def best_figures(figures: Iterable[str], lower_is_better: bool = False) -> set[str]:
    """Pick the best of a column's figures as they are printed. If all are equal, none is best."""
    distinct = set(figures)
    pick = min if lower_is_better else max
    return {pick(distinct, key=float)} if len(set(map(float, distinct))) > 1 else set()


@dataclass
class Block:
    heading: str
    header: list[str] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_open: bool = False  # the report shows it at the top of its chapter, not folded away
    is_merged: bool = False  # the report shows it once, with a column for each corpus
    lower_is_better: bool = False  # in a block of differences

    @property
    def name_columns(self) -> int:
        """Count the columns on the left that say what a row is: the first, and any of words."""
        for column in range(1, len(self.header)):
            if not all(row[column].text[:1].isalpha() for row in self.rows):
                return column
        return 1


@dataclass
class Table:
    title: str
    blocks: list[Block] = field(default_factory=list)
    sample: bool = False
    columns: Sequence[str] = Result.__struct_fields__  # of the CSV
    records: list[Sequence[Any]] = field(default_factory=list)
    name: str = ""  # of its files

    def add_results(self, results: Sequence[Result]) -> None:
        self.records += [msgspec.structs.astuple(result) for result in results]

    def retitled(self, names: Mapping[str, str]) -> "Table":
        """Return a copy in whose blocks each of these titles is replaced by its name."""
        pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"

        def new(text: str) -> str:
            return re.sub(pattern, lambda title: names[title[0]], text)

        blocks = [
            replace(
                block,
                heading=new(block.heading),
                header=list(map(new, block.header)),
                rows=[[replace(cell, text=new(cell.text)) for cell in row] for row in block.rows],
                notes=list(map(new, block.notes)),
            )
            for block in self.blocks
        ]
        return replace(self, blocks=blocks)


SAMPLE_WARNING = "Sample output, from a tiny invented corpus. These figures are not results."
