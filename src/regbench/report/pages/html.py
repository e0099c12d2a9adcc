"""HTML pages. Jinja escapes every value."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from regbench.report.table import Block, Cell

_WIDEST_NAME = 26  # as in report.css


def script_data(data: object) -> str:
    """Write JSON that can stand inside a <script>, which only a "<" could end."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")


def least_width(block: Block) -> int:
    """Count the characters across a block when it is wrapped. Print sizes its type by this."""

    def width(cell: Cell) -> int:
        words = re.split(r" |(?<=\w-)(?=[^\W\d])", cell.text + cell.letters)
        return max(*map(len, words), len(cell.aside) + 1)  # it has brackets, in smaller type

    names, *figures = zip(map(Cell, block.header), *block.rows, strict=True)
    name_width = min(max(len(cell.text) for cell in names), _WIDEST_NAME)
    return name_width + 1 + sum(max(map(width, column)) + 1 for column in figures)


@cache
def _environment() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters |= {"script_data": script_data, "least_width": least_width}
    return environment


def render_page(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)
