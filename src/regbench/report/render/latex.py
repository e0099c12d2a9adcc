"""Tables as floats that can go into an ACL paper as they are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from regbench.report.render.latex_layout import NOTE_SIZE, Panel, header_lines, layout_of
from regbench.report.render.latex_text import latex_text
from regbench.report.table import SAMPLE_WARNING, Block, Cell, Table

_MOST_FLOATS = 16  # that LaTeX is asked to hold back at once
_NUMBER = re.compile(r"([-+]?)([\d,]+)(?=\.\d|$)")


def _font(size: int) -> str:
    return rf"\fontsize{{{size}}}{{{size + 1.5}}}\selectfont"


def _digits(cell: Cell) -> int:
    """Count the characters before the point, if the cell starts with a figure."""
    number = _NUMBER.match(cell.text)
    return len(number[0]) if number else 0


def _cell(cell: Cell, digits: int) -> str:
    figure, _, spread = cell.text.partition(" ± ")
    text = re.sub(r"(?<!\S)-(?=\d+\.\d)", "$-$", latex_text(figure))
    text = rf"\textbf{{{text}}}" if cell.bold else text
    if 0 < _digits(cell) < digits:
        text = rf"\phantom{{{'0' * (digits - _digits(cell))}}}{text}"
    text += rf"{{\scriptsize$\pm${latex_text(spread)}}}" if spread else ""
    text += rf"\textsuperscript{{{latex_text(cell.letters)}}}" if cell.letters else ""
    return text + (rf" {{\scriptsize({latex_text(cell.aside)})}}" if cell.aside else "")


def _heading(lines: Sequence[str], alignment: str) -> str:
    text = r"\\".join(map(latex_text, lines))
    if len(lines) == 1:
        return text
    return rf"\begin{{tabular}}[b]{{@{{}}{alignment}@{{}}}}{text}\end{{tabular}}"


def _tabular(block: Block, panel: Panel) -> list[str]:
    """Set one panel. Bare figures are flush right; others have their points lined up."""
    rows = [block.rows[row] for row in panel.rows]
    alignments, headings, columns = "", [], []
    for column in panel.columns:
        cells, is_name = [row[column] for row in rows], column < block.name_columns
        is_bare = all(re.fullmatch(r"[-+\d,.]*", c.text) and not c.letters + c.aside for c in cells)
        alignments += "r" if is_bare and not is_name else "l"
        digits = 0 if is_bare or is_name else max(map(_digits, cells))
        headings.append(_heading(header_lines(block, column), alignments[-1]))
        columns.append([_cell(cell, digits) for cell in cells])
    return [
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{@{{}}{alignments}@{{}}}}",
        r"\toprule",
        " & ".join(headings) + r" \\",
        r"\midrule",
        *(" & ".join(row) + r" \\" for row in zip(*columns, strict=True)),
        r"\bottomrule",
        r"\end{tabular}}\par\smallskip",
    ]


def _note(note: str) -> str:
    """Set a note. One that is no sentence, such as a signature, ends its line."""
    return latex_text(note) + ("" if note.endswith(".") else r"\par")


def _caption(title: str, heading: str) -> str:
    """Join title and heading, without naming the corpus twice or calling the whole set a subset."""
    heading = heading.replace(" set, all (", " set (")
    subject, _, corpus = title.rpartition(" on ")
    if subject and heading.startswith(corpus):
        return f"{subject} on {heading}."
    return f"{title}. {heading}."


def _floats(block: Block, caption: str, label: str) -> Iterator[list[str]]:
    layout = layout_of(block)
    environment = "table*" if layout.is_wide else "table"
    for number, panels in enumerate(layout.floats, 1):
        lines = [rf"\begin{{{environment}}}[tp]", rf"\centering{_font(layout.size)}"]
        lines.append(r"\setlength{\tabcolsep}{3pt}")
        lines += [line for panel in panels for line in _tabular(block, panel)]
        if number > 1:
            caption = rf"Table~\ref{{{label}}}, continued."
        elif block.notes:
            notes = "\n".join(map(_note, block.notes))
            lines.append(rf"\parbox{{\linewidth}}{{\raggedright{_font(NOTE_SIZE)} {notes}\par}}")
        suffix = f":{number}" if number > 1 else ""
        lines += [r"\normalsize", rf"\caption{{{caption}}}", rf"\label{{{label}{suffix}}}"]
        yield [*lines, rf"\end{{{environment}}}", ""]


def _slug(text: str) -> str:
    """Make a label of a heading. It has no counts, so that it outlasts a fix to the data."""
    return "-".join(re.findall("[a-z0-9_]+", re.sub(r"\(.*?\)", "", text.lower())))


def _labels(blocks: Sequence[Block], name: str) -> Iterator[str]:
    uses: Counter[str] = Counter()
    for number, block in enumerate(blocks):
        label = f"tab:{_slug(name)}" + (f":{_slug(block.heading)}" if number else "")
        uses[label] += 1
        yield label if uses[label] == 1 else f"{label}-{uses[label]}"


def latex(table: Table, name: str = "") -> str:
    """Write the floats: the first is labelled `tab:NAME`, and the others `tab:NAME:its-heading`."""
    title = re.sub(r"^Table \d+\. ", "", table.title)  # that number is of Same et al.'s paper
    labels = list(_labels(table.blocks, name or title))
    annotated = [label for label, block in zip(labels, table.blocks, strict=True) if block.notes]
    floats: list[list[str]] = []
    for block, label in zip(table.blocks, labels, strict=True):
        warning = SAMPLE_WARNING if table.sample else ""
        caption = latex_text(f"{_caption(title, block.heading)} {warning}")
        has_marks = any(cell.letters or cell.aside for row in block.rows for cell in row)
        if has_marks and not block.notes and len(annotated) == 1:
            caption += rf" The notes are under Table~\ref{{{annotated[0]}}}."
        floats += _floats(block, caption, label)
    lines = [r"% Needs \usepackage{booktabs,graphicx}."]
    for number, float_lines in enumerate(floats, 1):
        lines += float_lines
        if number % _MOST_FLOATS == 0:
            lines.append(r"\clearpage")
    return "\n".join(lines)
