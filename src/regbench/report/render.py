"""Tables as Markdown, LaTeX (booktabs) and CSV. Every string is escaped here, and only here."""

import re
import unicodedata
from pathlib import Path

from regbench.report.table import SAMPLE_WARNING, Block, Cell, Table
from regbench.storage.files import write_text
from regbench.storage.tables import csv_text

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "±": r"$\pm$",
    "↓": r"$\downarrow$",
    "\u2013": "--",
}


def markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", " ".join(text.split()))
    return text.replace("&", "&amp;").replace("<", "&lt;")


def latex_text(text: str) -> str:
    def escaped(character: str) -> str:
        # pdfLaTeX stops at a character that it has no glyph for.
        known = character.isascii() or unicodedata.normalize("NFD", character)[0].isascii()
        fits = known and character.isprintable() and ord(character) < 0x100
        return _LATEX.get(character) or (character if fits else f"{{[}}U+{ord(character):04X}{{]}}")

    return "".join(map(escaped, " ".join(text.split())))


def _markdown_cell(cell: Cell) -> str:
    text = f"**{markdown_text(cell.text)}**" if cell.bold else markdown_text(cell.text)
    aside = cell.aside and f"({markdown_text(cell.aside)})"
    return " ".join(filter(None, [text, cell.letters, aside]))


def markdown(table: Table) -> str:
    parts = [f"# {markdown_text(table.title)}", *([f"**{SAMPLE_WARNING}**"] * table.sample)]
    for block in table.blocks:
        parts.append(f"## {markdown_text(block.heading)}")
        if block.rows:
            rows = [list(map(markdown_text, block.header))]
            rows += [list(map(_markdown_cell, row)) for row in block.rows]
            widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
            rows.insert(1, ["-" * width for width in widths])
            parts.append(
                "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
            )
        if block.notes:
            parts.append("\n".join(f"- {markdown_text(note)}" for note in block.notes))
    return "\n\n".join(parts) + "\n"


def _latex_cell(cell: Cell) -> str:
    text = rf"\textbf{{{latex_text(cell.text)}}}" if cell.bold else latex_text(cell.text)
    text += rf"\textsuperscript{{{cell.letters}}}" if cell.letters else ""
    return text + (rf" {{\scriptsize({latex_text(cell.aside)})}}" if cell.aside else "")


def _latex_block(table: Table, block: Block) -> list[str]:
    caption = f"{table.title}: {block.heading}. {SAMPLE_WARNING * table.sample}"
    lines = [r"\begin{table*}[htbp]", r"\centering\small", rf"\caption{{{latex_text(caption)}}}"]
    if block.rows:
        lines += [
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{'l' * len(block.header)}}}",
            r"\toprule",
            " & ".join(map(latex_text, block.header)) + r" \\",
            r"\midrule",
            *(" & ".join(map(_latex_cell, row)) + r" \\" for row in block.rows),
            r"\bottomrule",
            r"\end{tabular}}",
        ]
    if block.notes:
        notes = latex_text(" ".join(block.notes))
        lines.append(rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {notes}}}")
    return [*lines, r"\end{table*}", ""]


def latex(table: Table) -> str:
    lines = [r"% Needs \usepackage{booktabs,graphicx}."]
    for number, block in enumerate(table.blocks, 1):
        lines += _latex_block(table, block)
        if number % 12 == 0:
            lines.append(r"\clearpage")  # LaTeX can hold back only so many floats
    return "\n".join(lines)


def write_table(table: Table, md: Path, tex: Path, csv: Path) -> None:
    def shown(column: str, value: object) -> object:
        if column == "corpus" and table.sample:
            return f"{value} (sample)"
        if isinstance(value, float):
            return float(f"{value:.6g}")
        return "" if value is None else value

    records = [list(map(shown, table.columns, record)) for record in table.records]
    write_text(md, markdown(table))
    write_text(tex, latex(table))
    write_text(csv, csv_text(table.columns, records))
