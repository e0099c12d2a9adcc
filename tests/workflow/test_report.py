"""The pages of the sample, in a real browser."""

import html

import lxml.html
import pytest
from report_pages import A4_LESS_MARGINS, DESKTOP, PHONE, UNFOLD, smallest_type_and_right_edge
from workflows import rows

from regbench.report.render.plots import COLOURS, SAMPLE_MARK

pytestmark = pytest.mark.xdist_group("sample")


@pytest.fixture(scope="module")
def tabs(browser):
    """Opens pages offline, and lists their requests and faults."""
    context, faults = browser.new_context(offline=True), []

    def new_tab(address):
        page = context.new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
        page.goto(address)
        return page

    yield new_tab, faults
    context.close()


@pytest.fixture
def new_tab(tabs):
    """A page must ask for nothing and report no fault."""
    opened, faults = tabs
    faults.clear()
    yield opened
    assert faults == []


@pytest.fixture(scope="module")
def loaded():
    return {}


@pytest.fixture
def open_page(sample, new_tab, loaded):
    """The report takes seconds to load, so the tests that only look at a page share its tab."""

    def opened(name="report.html", viewport=DESKTOP, color_scheme="light", media="screen"):
        if name not in loaded:
            loaded[name] = new_tab((sample / "results/sample" / name).as_uri())
        page = loaded[name]
        page.evaluate(UNFOLD.replace("true", "false"))
        page.set_viewport_size(viewport)
        page.emulate_media(media=media, color_scheme=color_scheme)
        return page

    return opened


@pytest.fixture(scope="module")
def texts_address(sample, tmp_path_factory):
    """The report without its tables and plots, for the tests that load its texts many times."""
    page = lxml.html.parse(sample / "results/sample/report.html")
    for part in page.xpath("//main/details | //main/div[@class] | //main/dl | //main/table"):
        part.drop_tree()
    file = tmp_path_factory.mktemp("texts") / "report.html"
    page.write(file, method="html", encoding="utf-8")
    return file.as_uri()


def shown(page):
    """The controls, and the texts below them."""
    controls = page.evaluate("Object.fromEntries(new FormData(document.forms.filters))")
    return controls, page.inner_text("#count"), page.inner_text("#texts")


def test_the_browser_keeps_its_state_through_reload_back_and_sharing(new_tab, texts_address):
    page = new_tab(texts_address)
    assert "Sample output" in page.inner_text(".warning")
    states = [shown(page)]
    assert states[0][1] == "16 of 16 texts."
    for step in [
        lambda: page.select_option("[name=corpus]", "gum"),
        lambda: page.select_option("[name=left]", label="OnlyName"),
        lambda: page.get_by_label("Only where the two disagree").check(),
        lambda: page.get_by_label("Containing").press_sequentially("the"),
        lambda: page.locator("article a").last.click(),
    ]:
        step()
        states.append(shown(page))
        assert states[-1] != states[-2]
    assert page.locator("article").count() == 1
    assert "OnlyName" in states[-1][2]
    assert shown(new_tab(page.url)) == states[-1]
    page.click("nav >> text=Findings")
    page.reload()
    assert shown(page) == states[-1]
    for state in reversed(states):
        page.go_back()
        assert shown(page) == state


def test_every_system_and_measure_is_explained_before_the_next_section(open_page):
    page = open_page()
    unexplained = page.evaluate("""() => {
        const all = [...document.querySelectorAll('h2, a.term, .key div')];
        const section = (node) => all.slice(0, all.indexOf(node))
            .filter((earlier) => earlier.matches('h2[id^=corpus]')).length;
        const links = [...document.querySelectorAll('a.term')];
        const firsts = new Map(links.reverse().map((link) => [link.hash, link]));
        return [...firsts].filter(([hash, link]) => {
            const explanation = document.getElementById(hash.slice(1));
            return !explanation || section(explanation) !== section(link);
        }).map(([hash]) => hash);
    }""")
    assert unexplained == []
    for table in page.locator("h2[id^=corpus] + p + h3 + .scroll").all():
        names = table.locator("th").count() - 1  # but for "System"
        assert table.locator("th:has(a.term)").count() == names > 0
    assert "tied with" in page.inner_text("#best + table")


def test_a_system_has_one_colour_in_all_plots(open_page, sample):
    colours = open_page().evaluate("""() => [...document.querySelectorAll('svg')].flatMap((svg) => {
        const middle = (node) => {
            const { top, bottom } = node.getBoundingClientRect();
            return (top + bottom) / 2;
        };
        const MARK = 'use[style*="fill: #"]';
        const labels = [...svg.querySelectorAll('text')];
        return labels.filter((text) => /^(ATT|RREG|Rank)/.test(text.textContent)).map((text) => {
            const inLegend = text.parentNode.previousElementSibling?.querySelector(MARK);
            const isLevel = (use) => Math.abs(middle(use) - middle(text)) < 4;
            const mark = inLegend ?? [...svg.querySelectorAll(MARK)].find(isLevel);
            return [text.textContent, mark.getAttribute('style').match(/#\\w+/)[0]];
        });
    })""")
    by_system = {}
    for system, colour in colours:
        by_system.setdefault(system, []).append(colour)
    assert len(by_system["ATT+Meta"]) > 10
    assert all(len(set(used)) == 1 and used[0] in COLOURS for used in by_system.values())


@pytest.mark.parametrize("address", ["report.html", "grec-msr/example.html"])
def test_on_a_phone_the_first_column_stays_and_the_page_does_not_scroll_sideways(
    open_page, address
):
    page = open_page(address, PHONE)
    page.evaluate(UNFOLD)
    shifts = page.evaluate("""() => [...document.querySelectorAll('.scroll')].map((frame) => {
        frame.scrollLeft = 9999;
        const name = frame.querySelector('tbody tr > *').getBoundingClientRect();
        return [frame.scrollLeft, name.left - frame.getBoundingClientRect().left, name.width];
    })""")
    assert max(scrolled for scrolled, _, _ in shifts) > 300
    assert all(abs(left) <= 1 and width < 180 for _, left, width in shifts)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_on_a_phone_in_the_dark_the_plots_can_be_read(open_page):
    page = open_page(viewport=PHONE, color_scheme="dark")
    labels = page.evaluate("""() => [...document.querySelectorAll('svg text')].map((text) => {
        const style = getComputedStyle(text);
        return [parseFloat(style.fontSize) * text.ownerSVGElement.getScreenCTM().a, style.fill];
    })""")
    assert min(size for size, _ in labels) >= 11
    assert {fill for _, fill in labels} == {"rgb(228, 232, 239)"}
    for dark in (page, open_page("gum/example.html", color_scheme="dark")):
        assert dark.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(22, 26, 34)"


@pytest.mark.parametrize("address", ["report.html", "grec-msr/example.html"])
def test_in_print_every_table_is_whole_and_on_white(open_page, address):
    page = open_page(address, A4_LESS_MARGINS, color_scheme="dark", media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details:not([open])").count() == 0
    smallest, right_edge = smallest_type_and_right_edge(page)
    assert smallest >= 7.5
    assert right_edge <= 703.5
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_grecs_scores_have_the_paired_test_and_tukeys_subsets_stand_apart(sample):
    tables = sample / "results/sample/tables"
    assert any(row["letters"] for row in rows(tables / "grec-msr-tukey.csv"))
    page = html.unescape((sample / "results/sample/report.html").read_text())
    chapter = page.partition('id="corpus-grec-msr"')[2].partition("<h2")[0]
    others, _, belz = chapter.partition("<summary>Belz et al.'s analysis")
    assert "Tukey's HSD" in belz
    assert "Tukey" not in others
    assert "share a letter do not differ in a paired randomisation test" in others


def test_no_column_of_equal_figures_is_bold(open_page):
    columns = open_page().evaluate("""() => [...document.querySelectorAll('.scroll tbody')]
        .filter((body) => !body.closest('.matrices'))
        .flatMap(({ rows }) => [...rows[0].cells].map((_, column) => [...rows].map(({ cells }) =>
            [cells[column].firstChild?.textContent, !!cells[column].querySelector('b')])))""")
    equal = [column for column in columns if len({figure for figure, _ in column}) == 1]
    assert any(is_bold for column in columns for _, is_bold in column)
    assert not any(is_bold for column in equal for _, is_bold in column)


def test_each_plot_says_by_itself_that_it_is_of_the_sample(sample):
    plots = list((sample / "results/sample/plots").glob("*.svg"))
    assert len(plots) > 8
    for plot in plots:
        assert SAMPLE_MARK in plot.read_text()
        assert "mathdefault" not in plot.read_text()
        assert plot.with_suffix(".pdf").exists()
