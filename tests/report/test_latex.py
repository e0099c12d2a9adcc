import random
import re
import string
import unicodedata

import pytest
from papers import PREAMBLE, faults_of
from pylatexenc.latex2text import LatexNodes2Text

from regbench.report.render.latex import latex
from regbench.report.render.latex_text import latex_text
from regbench.report.table import Block, Cell, Table

SIGNATURE = "Signature: " + "|".join(f"key{n}:5317ccb7bf568b9b" for n in range(12))


def block(rows, columns, heading="All", name="System", notes=()):
    figures = [
        [Cell(f"{name} {r}"), *(Cell(f"{r}.{c:02}", "AB", "54.60") for c in range(columns))]
        for r in range(rows)
    ]
    return Block(heading, ["System", *(f"Metric {c}" for c in range(columns))], figures, [*notes])


@pytest.mark.parametrize(
    "name", ["Dvořák", "Wałęsa", "Erdős", "Szűcs", "İzmir", "Þórður", "Søren", "Nguyễn", "Çelik"]
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_name_reads_back_as_it_was_written(name, form):
    written = latex_text(unicodedata.normalize(form, name))
    plain = written.replace(r"\fontencoding{T1}\selectfont", "")
    assert written.isascii()
    assert unicodedata.normalize("NFC", LatexNodes2Text().latex_to_text(plain)) == name


def test_every_character_compiles_even_without_the_t1_encoding(tmp_path):
    codes = [*range(1, 0x530), *range(0x1E00, 0x2300), 0x4E2D, 0x1F600]
    body = "\n\n".join(latex_text(f"a{chr(code)}b") for code in codes)
    assert faults_of(tmp_path, body, PREAMBLE) == []
    assert latex_text("中") == "{[U+4E2D]}"


def test_quotation_marks_options_and_minus_signs():
    assert latex_text('marked "as publ." by --preset') == "marked ``as publ.'' by -{}-preset"
    table = Table("T", [Block("B", ["", "r"], [[Cell("a-1.5"), Cell("-0.95")]])])
    assert r"a-1.5 & $-$0.95 \\" in latex(table)


def test_the_caption_has_no_number_and_each_float_has_its_own_label():
    blocks = [block(2, 1, heading) for heading in ("All", "Seen (9,644 references)", "Seen")]
    written = latex(Table("Table 4. Scores", blocks), "table4")
    assert re.findall(r"\\caption\{(.*?)\.", written) == ["Scores"] * 3
    labels = re.findall(r"\\label\{(.*?)\}", written)
    assert labels == ["tab:table4", "tab:table4:seen", "tab:table4:seen-2"]


def test_a_caption_names_its_corpus_once():
    table = Table("Scores on GUM", [block(2, 1, "GUM test set")])
    assert r"\caption{Scores on GUM test set.}" in latex(table)
    table = Table("Scores on GUM", [block(2, 1, "GUM test set, all (967 references)")])
    assert r"\caption{Scores on GUM test set (967 references).}" in latex(table)


def test_no_ascii_character_needs_a_font_that_times_lacks(tmp_path):
    assert faults_of(tmp_path, latex_text(string.printable)) == []
    assert re.findall(r"Symbol \S+ not provided", (tmp_path / "paper.log").read_text()) == []


@pytest.mark.parametrize(("columns", "environment"), [(2, "table"), (6, "table*")])
def test_a_table_takes_one_column_if_it_fits(columns, environment):
    assert f"\\begin{{{environment}}}" in latex(Table("T", [block(5, columns)]))


def test_a_table_too_large_for_the_page_is_split_and_loses_no_cell():
    written = latex(Table("T", [block(90, 20)]))
    cells = re.findall(r"(\d+\.\d\d)\\textsuperscript", written)
    assert sorted(cells) == sorted(f"{r}.{c:02}" for r in range(90) for c in range(20))
    rows = [line for line in written.splitlines() if "textsuperscript" in line]
    assert all(row.startswith("System ") and row.count("&") <= 7 for row in rows)


def test_tables_of_any_shape_stay_on_the_page(tmp_path):
    draw = random.Random(1)
    names = ["A", "Dvořák & son_1", "[x]", "*", "a-very-long-name-" * 4]
    notes = [[], [SIGNATURE], ["x" * 300], ["Some words of a note. " * 150]]
    blocks = [
        block(draw.choice([1, 20, 70]), draw.choice([1, 2, 9]), "y" * 90, name, note)
        for name in names
        for note in notes
    ]
    body = latex(Table("T", [*blocks, Block("Only notes", notes=[SIGNATURE])]))
    assert faults_of(tmp_path, body, passes=["pdflatex"] * 2) == []
