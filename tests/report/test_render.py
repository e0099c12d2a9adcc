from regbench.report.render.files import markdown
from regbench.report.render.latex import latex
from regbench.report.table import Block, Cell, Table

TEXT = r"a|b <i>c</i> \input{x} 5% & $_"
TABLE = Table("T", [Block("B", ["System", "F1"], [[Cell(TEXT), Cell("1.00", "AB", "2.00", True)]])])


def test_text_stays_text_in_markdown():
    row = r"| a\|b &lt;i>c&lt;/i> \\input{x} 5% &amp; \$\_ | **1.00** AB (2.00) |"
    assert row in markdown(TABLE)


def test_text_stays_text_in_latex():
    assert r"\textbackslash{}input\{x\} 5\% \& \$\_ & \textbf{1.00}\textsuperscript{AB}" in latex(
        TABLE
    )
