"""The report's tables and menu in a real browser, with a matrix of 19 systems."""

import re
from itertools import combinations
from types import SimpleNamespace

import pytest
from report_pages import (
    DESKTOP,
    NEXT_FRAMES,
    PHONE,
    UNFOLD,
    is_uncovered,
    offline_tab,
    printing,
    smallest_type_and_right_edge,
)

from regbench.evaluation.results import PairTest
from regbench.report.glossary import Terms
from regbench.report.pages.chapter import merged_blocks
from regbench.report.pages.html import render_page
from regbench.report.table import Block, Cell
from regbench.report.tables.significance import matrix

pytestmark = pytest.mark.xdist_group("report-pages")
TITLES = {f"s{number}": f"System-name{number}" for number in range(19)}


def pairs(metric, systems):
    tests = [
        PairTest(subset="", metric=metric, system=a, other=b, difference=n, p=0, p_corrected=0.0499)
        for n, (a, b) in enumerate(combinations(systems, 2), 1)
    ]
    return matrix(metric, tests, TITLES, 0.05)


def chapter(title, **blocks):
    section = SimpleNamespace(corpus=title, title=title, set_title="", may_share=True)
    section.comparison = SimpleNamespace(shared_texts=[])
    empty = {"leaders": [], "scores": [], "pictures": [], "details": {}, "merged": []}
    return SimpleNamespace(section=section, entry=None, **empty | blocks)


@pytest.fixture(scope="module")
def tab(browser, tmp_path_factory):
    matrices = {"Significance": [pairs("accuracy", TITLES), pairs("jsd", ["s0", "s1"])]}
    chapters = [chapter("First", details=matrices), *(chapter(f"Corpus-{n}") for n in range(7))]
    empty = {name: [] for name in ["findings", "notes", "merged", "stand_ins", "texts"]}
    values = {"terms": Terms(TITLES.items()), "author_and_year": str, "preset": "", "warning": ""}
    file = tmp_path_factory.mktemp("tables") / "report.html"
    file.write_text(render_page("report.html", chapters=chapters, **values, **empty))
    with offline_tab(browser) as page:
        page.goto(file.as_uri())
        page.evaluate(UNFOLD)
        yield page


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def page(tab, request):
    tab.set_viewport_size(request.param)
    return tab


def test_the_headings_stay_while_a_matrix_scrolls(page):
    frame = page.locator(".scroll").first
    frame.evaluate("(frame) => { frame.scrollLeft = 9999; }")
    frame.locator("tbody tr").nth(10).evaluate("(row) => row.scrollIntoView()")
    page.evaluate(NEXT_FRAMES)
    assert frame.bounding_box()["y"] < -200
    assert is_uncovered(frame.locator("thead th a").last)
    assert is_uncovered(frame.locator("tbody th a").last)


@pytest.mark.parametrize("key", ["Tab", "Shift+Tab"])
def test_nothing_that_sticks_covers_the_focus(page, key):
    page.locator("summary" if key == "Tab" else ".scroll").last.focus()
    for _ in range(38):
        page.keyboard.press(key)
        page.evaluate(NEXT_FRAMES)
        assert is_uncovered(page.locator(":focus")), page.locator(":focus").inner_text()[:40]


def test_an_arrow_shows_where_the_menu_goes_on(tab):
    def arrows(viewport, scrolled):
        tab.set_viewport_size(viewport)
        tab.locator("nav").evaluate("(menu, x) => { menu.scrollLeft = x; }", scrolled)
        tab.evaluate(NEXT_FRAMES)
        return tab.locator("nav").evaluate("""(menu) => ['::before', '::after']
            .map((end) => getComputedStyle(menu, end).visibility === 'visible')""")

    assert arrows(PHONE, 0) == [False, True]
    assert arrows(PHONE, 9999) == [True, False]
    assert arrows(DESKTOP, 0) == [False, False]


def test_the_colour_of_a_difference_follows_the_metrics_direction(tab):
    accuracy, distance = (frame.locator("td b").first for frame in tab.locator(".scroll").all())
    assert accuracy.inner_text()[0] == distance.inner_text()[0] == "-"
    assert (accuracy.get_attribute("class"), distance.get_attribute("class")) == ("behind", None)


def test_a_wide_table_is_printed_legibly_with_each_figure_once(tab):
    with printing(tab):
        smallest, right_edge = smallest_type_and_right_edge(tab)
        figures = re.findall(r"-(\d+)\.00\b(?!0)", tab.inner_text("main"))
    assert smallest >= 7.5
    assert right_edge <= 703.5
    assert sorted(map(int, figures)) == list(range(1, 19 * 9 + 1))


def test_a_systems_features_are_one_table_with_a_column_for_each_corpus():
    def features(**shares):
        rows = [[Cell(name), Cell(share)] for name, share in shares.items()]
        return [Block("Features", ["Feature", "%"], rows, is_merged=True)]

    first, second = features(role="60.0", gender="40.0"), features(gender="90.0", place="10.0")
    (block,) = merged_blocks([chapter("A", merged=first), chapter("B", merged=second)])
    assert block.header == ["Feature", "A", "B"]
    assert [[cell.text for cell in row] for row in block.rows] == [
        ["gender", "40.0", "90.0"],
        ["role", "60.0", ""],
        ["place", "", "10.0"],
    ]
