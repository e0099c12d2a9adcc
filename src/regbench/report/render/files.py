"""A table as files: Markdown, LaTeX and CSV. Its strings are escaped only as it is written."""

import re
from collections.abc import Mapping
from pathlib import Path

from regbench.report.names import stand_ins
from regbench.report.render.latex import latex
from regbench.report.render.latex_text import can_set
from regbench.report.table import SAMPLE_WARNING, Cell, Table
from regbench.storage.files import write_text
from regbench.storage.tables import csv_text


def markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", " ".join(text.split()))
    return text.replace("&", "&amp;").replace("<", "&lt;")


def markdown_cell(cell: Cell) -> str:
    text = f"**{markdown_text(cell.text)}**" if cell.bold else markdown_text(cell.text)
    aside = cell.aside and f"({markdown_text(cell.aside)})"
    return " ".join(filter(None, [text, cell.letters, aside]))


def markdown(table: Table) -> str:
    parts = [
        f"# {markdown_text(table.title)}",
        *([f"**{SAMPLE_WARNING}**"] if table.sample else []),
    ]
    for block in table.blocks:
        parts.append(f"## {markdown_text(block.heading)}")
        if block.rows:
            rows = [list(map(markdown_text, block.header))]
            rows += [list(map(markdown_cell, row)) for row in block.rows]
            widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
            rows.insert(1, ["-" * width for width in widths])
            parts.append(
                "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
            )
        if block.notes:
            parts.append("\n".join(f"- {markdown_text(note)}" for note in block.notes))
    return "\n\n".join(parts) + "\n"


def _latex_with_names(table: Table, titles: Mapping[str, str]) -> str:
    """Write LaTeX in which a system's name stands for a title that pdfLaTeX cannot set."""
    names = stand_ins(titles, can_set)
    if not names or (retitled := table.retitled(names)).blocks == table.blocks:
        return latex(table, table.name)
    note = f"% pdfLaTeX cannot set the titles of these systems: {', '.join(names.values())}."
    return f"{note}\n{latex(retitled, table.name)}"


def write_table(table: Table, titles: Mapping[str, str], md: Path, tex: Path, csv: Path) -> None:
    """Write a table's three files. `titles` has those of the systems, by name."""

    def shown(column: str, value: object) -> object:
        if column == "corpus" and table.sample:
            return f"{value} (sample)"
        if isinstance(value, float):
            return float(f"{value:.6g}")
        return "" if value is None else value

    records = [list(map(shown, table.columns, record)) for record in table.records]
    columns = list(table.columns)
    if columns[-1:] == ["source"] and not any(record[-1] for record in records):  # none is stored
        columns, records = columns[:-1], [record[:-1] for record in records]
    write_text(md, markdown(table))
    write_text(tex, _latex_with_names(table, titles))
    write_text(csv, csv_text(columns, records))
