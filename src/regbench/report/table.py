"""A table, apart from the format that it is written in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from regbench.evaluation.results import Result


@dataclass(frozen=True)
class Cell:
    text: str
    letters: str = ""
    aside: str = ""  # in brackets after it: the published figure
    bold: bool = False


@dataclass
class Block:
    heading: str
    header: list[str] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class Table:
    title: str
    blocks: list[Block] = field(default_factory=list)
    sample: bool = False
    columns: Sequence[str] = Result.__struct_fields__  # of the CSV
    records: list[Sequence[object]] = field(default_factory=list)

    def add_results(self, results: Sequence[Result]) -> None:
        self.records += [msgspec.structs.astuple(result) for result in results]


SAMPLE_WARNING = "Sample output, from a tiny invented corpus. These figures are not results."
