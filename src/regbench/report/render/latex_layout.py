"""How a block of a table is fitted onto the page of an ACL paper. All lengths are in points.

Widths are estimates for Times. LaTeX shrinks a table that still comes out too wide.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regbench.report.table import Block, Cell

COLUMN_WIDTH, PAGE_WIDTH = 219, 455
_HEIGHT = 640  # of the page's 700, which leaves room for a caption
_GAP = 6  # between two columns of a table
_SIZES = (9, 8)  # of the type, best first
_SMALL = 7  # the size of deviations, letters and figures in brackets
NOTE_SIZE = 8


@dataclass(frozen=True)
class Panel:
    """One tabular: some of the block's rows and columns, with the columns that name the rows."""

    rows: list[int]
    columns: list[int]


@dataclass(frozen=True)
class Layout:
    is_wide: bool  # it spans both columns of the page
    size: int
    floats: list[list[Panel]]


def _ems(text: str) -> float:
    def width(character: str) -> float:
        if character in " .,:;'()[]-ijlft":
            return 0.29
        return 0.72 if character.isupper() or character in "mw%" else 0.5

    return sum(map(width, text))


def _cell_width(cell: Cell, size: int) -> float:
    figure, sign, spread = cell.text.partition(" ± ")
    small = sign.strip() + spread + cell.letters + (f" ({cell.aside})" if cell.aside else "")
    return _ems(figure) * size + _ems(small) * _SMALL


def header_lines(block: Block, column: int) -> list[str]:
    """Break a heading that is wider than its column into two even lines."""
    heading = block.header[column]
    words = heading.replace(" ↓", "\xa0↓").split(" ")
    widest = max(_cell_width(row[column], _SIZES[0]) for row in block.rows)
    if len(words) < 2 or _ems(heading) * _SIZES[0] <= widest + _GAP:
        return [heading]
    breaks = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
    return min(breaks, key=lambda lines: max(map(_ems, lines)))


def _widths(block: Block, size: int) -> list[float]:
    return [
        _GAP
        + max(
            *(_ems(line) * size for line in header_lines(block, column)),
            *(_cell_width(row[column], size) for row in block.rows),
        )
        for column in range(len(block.header))
    ]


def _column_groups(block: Block, size: int) -> list[list[int]]:
    """Split the columns into as few groups of even length as fit the page."""
    widths, names = _widths(block, size), list(range(block.name_columns))
    figures = range(len(names), len(widths))
    groups = [names]
    for count in range(1, len(figures) + 1):
        length = math.ceil(len(figures) / count)
        groups = [[*names, *figures[n : n + length]] for n in range(0, len(figures), length)]
        if all(sum(widths[column] for column in group) - _GAP <= PAGE_WIDTH for group in groups):
            break
    return groups


def _height(rows: int, size: int) -> float:
    return (rows + 2) * (size + 1.5) + 22  # with a heading of two lines, and the rules


def _notes_height(notes: Sequence[str], width: float) -> float:
    lines = math.ceil(1.08 * _ems(" ".join(notes)) * NOTE_SIZE / width)
    return lines * (NOTE_SIZE + 1.5)


def _floats(panels: Sequence[Panel], size: int, notes_height: float) -> Iterator[list[Panel]]:
    """Stack the panels into floats, leaving room for the notes in the first."""
    stacked: list[Panel] = []
    room = _HEIGHT - notes_height
    for panel in panels:
        height = _height(len(panel.rows), size)
        if stacked and height > room:
            yield stacked
            stacked, room = [], _HEIGHT
        stacked.append(panel)
        room -= height
    yield stacked


def layout_of(block: Block) -> Layout:
    if not block.rows:
        return Layout(_notes_height(block.notes, COLUMN_WIDTH) > _HEIGHT / 2, _SIZES[0], [[]])
    in_one_column = [size for size in _SIZES if sum(_widths(block, size)) - _GAP <= COLUMN_WIDTH]
    is_wide = not in_one_column or _notes_height(block.notes, COLUMN_WIDTH) > _HEIGHT / 2
    size = min(in_one_column or _SIZES, key=lambda size: len(_column_groups(block, size)))
    notes_height = _notes_height(block.notes, PAGE_WIDTH if is_wide else COLUMN_WIDTH)
    most_rows = max(10, int((_HEIGHT - notes_height - _height(0, size)) / (size + 1.5)))
    panels = []
    for number, columns in enumerate(_column_groups(block, size)):
        figures = columns[block.name_columns :]
        rows = [  # a later part has no use for a row that is empty there, as in a triangle
            index
            for index, row in enumerate(block.rows)
            if number == 0 or any(row[column].text or row[column].aside for column in figures)
        ]
        panels += [Panel(rows[n : n + most_rows], columns) for n in range(0, len(rows), most_rows)]
    return Layout(is_wide, size, list(_floats(panels, size, notes_height)))
