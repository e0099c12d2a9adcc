"""Fitting a table onto paper without making its type smaller."""

import math
import re
from dataclasses import replace

from regbench.report.table import Block, Cell

_PAGE_WIDTH = 100  # in characters, on A4 with the margins and the type of report.css
_WIDEST_NAME = 26  # as in report.css


def _widths(block: Block) -> list[int]:
    """Count the characters across each column when its cells are wrapped."""

    def width(cell: Cell) -> int:
        words = re.split(r" |(?<=\w-)(?=[^\W\d])", cell.text + cell.letters)
        spread = cell.text.partition("± ")[2]
        return max(*map(len, words), len(cell.aside) + 1, len(spread) + 1)

    names, *figures = zip(map(Cell, block.header), *block.rows, strict=True)
    widths = [max(len(cell.text) for cell in names), *(max(map(width, c)) for c in figures)]
    return [min(width, _WIDEST_NAME) + 1 for width in widths]


def _part(block: Block, columns: list[int]) -> Block:
    """Keep some columns, and the rows that are not empty in them, as in a triangle."""
    rows = [[row[0], *(row[column] for column in columns)] for row in block.rows]
    return replace(
        block,
        header=[block.header[column] for column in (0, *columns)],
        rows=[row for row in rows if any(cell.text or cell.aside for cell in row[1:])],
    )


def printed_parts(block: Block) -> list[Block]:
    """Cut a block into as few parts of even width as fit the page, each with the rows' names."""
    name_width, *widths = _widths(block)
    columns = list(range(1, len(block.header)))
    for count in range(1, len(columns) + 1):
        length = math.ceil(len(columns) / count)
        starts = range(0, len(columns), length)
        if all(name_width + sum(widths[start : start + length]) <= _PAGE_WIDTH for start in starts):
            return [_part(block, columns[start : start + length]) for start in starts]
    return [block]
