"""The report's text browser and the example page, in a real browser."""

import pytest
from helpers import document
from msgspec.structs import replace
from report_pages import DESKTOP, PHONE, is_uncovered, offline_tab, printing

from regbench.discourse import Prediction
from regbench.jobs.tables import example
from regbench.report.glossary import Terms
from regbench.report.pages.browser import browsable, side_by_side, size_of
from regbench.report.pages.html import render_page
from regbench.storage.datasets import write_dataset
from regbench.storage.predictions import write_predictions

pytestmark = pytest.mark.xdist_group("report-pages")
SHORT = [
    *(document("[Ada:s] ran far .", f"Athlete/{number}") for number in range(24)),
    replace(document("[Ada:s:She] was an athlete (1+1) .", "city/1"), subset="unseen"),
    document("[Zoe:s:Zoë] <b>won\u2019t</b> rest .", "city/2"),
]
LONG = [document("[Ada:s] came .\n\n" + "[Ada:s:She] sat by a very old window . " * 40, "novel")]


def corpus(name, documents, **words):
    """Each system writes one word in every slot."""
    written = {
        system: {slot.id: Prediction(word) for d in documents for slot in d.targets()}
        for system, word in words.items()
    }
    return {
        "name": name,
        "title": name.upper(),
        "systems": [[system, system.title()] for system in words],
        "total": len(documents),
        "texts": browsable(documents, written, 10**6),
    }


@pytest.fixture(scope="module")
def tab(browser):
    with offline_tab(browser, has_touch=True) as page:
        yield page


@pytest.fixture(scope="module")
def open_texts(tab, tmp_path_factory):
    texts = [
        corpus("short", SHORT, best="Ada", second="she", third="the runner"),
        corpus("long", LONG, second="she", other="Ada"),
        corpus("lone", SHORT[:1], only="_"),
    ]
    empty = {name: [] for name in ["chapters", "findings", "notes", "merged", "stand_ins"]}
    file = tmp_path_factory.mktemp("texts") / "report.html"
    page = render_page("report.html", preset="", warning="", terms=Terms([]), texts=texts, **empty)
    file.write_text(page)

    def opened(query="", viewport=DESKTOP):
        tab.set_viewport_size(viewport)
        tab.goto(f"{file.as_uri()}?{query}")
        return tab

    return opened


def ids(page):
    return page.locator("article a").all_inner_texts()


def sides(page):
    return page.input_value("[name=left]"), page.input_value("[name=right]")


@pytest.mark.parametrize(
    ("search", "first", "found", "hits"),
    [
        ("athlete", "city/1", "the text of the original, Best and Second.", ["athlete"] * 3),
        ("athlete/7", "Athlete/7", "the id.", ["Athlete/7"]),
        ("seen", "city/1", "the subset.", ["seen"]),
        ("(1+1)", "city/1", "the text of the original, Best and Second.", ["(1+1)"] * 3),
        ("ZOE\u0308  <b>won't", "city/2", "the text of the original.", ["Zoë", " <b>won\u2019t"]),
        ("runner ran", "Athlete/0", "the text of Third: “The runner ran far . ”", ["runner ran"]),
    ],
)
def test_a_match_is_marked_and_says_where_it_is(open_texts, search, first, found, hits):
    page = open_texts()
    page.get_by_label("Containing").fill(search)
    article = page.locator("article").first
    assert ids(page)[0] == first
    assert article.locator(".found").text_content() == f"Found in {found}"
    assert article.locator(".hit").all_text_contents() == hits
    assert page.locator("article:not(:has(.hit))").count() == 0


def test_a_match_in_a_long_text_has_its_paragraph_and_is_quoted(open_texts):
    found = open_texts("corpus=long&search=window").inner_text(".found")
    assert "(paragraph 2): “" in found
    assert "old window" in found


def test_the_two_sides_are_never_the_same_system(open_texts):
    page = open_texts()
    assert sides(page) == ("second", "best")
    page.select_option("[name=corpus]", "long")  # whose best system was on the left
    assert sides(page) == ("second", "other")
    page.select_option("[name=right]", "second")
    assert sides(page) == ("other", "second")
    page.select_option("[name=corpus]", "lone")
    assert page.locator(".titles b").all_inner_texts() == ["Original", "Only"]
    assert page.inner_text("#message") == ""
    assert page.locator("article mark.differs").all_inner_texts() == ["[left out]"]
    assert sides(open_texts("left=third&right=third")) == ("best", "third")


def test_a_picked_text_follows_the_filters(open_texts):
    page = open_texts("search=ran")
    page.get_by_role("link", name="Athlete/3").click()
    page.select_option("[name=left]", "third")
    assert ids(page) == ["Athlete/3"]
    page.get_by_label("Containing").fill("rest")
    assert ids(page) == ["city/2"]
    page = open_texts("text=Athlete/3&search=rest")
    assert ids(page) == ["city/2"]
    assert page.inner_text("#message") == "The text “Athlete/3” does not pass the filters."


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("text=<i>gone", "This page has no text “<i>gone” of SHORT."),
        ("corpus=gone&shown=x", "This page has no texts of the corpus “gone”."),
        ("left=gone", "SHORT has no texts by “gone”."),
    ],
)
def test_a_link_to_something_unknown_gets_a_message(open_texts, query, message):
    page = open_texts(query)
    assert page.get_by_role("alert").inner_text() == message
    assert page.inner_text("#count") == "26 of 26 texts."
    page.get_by_label("Containing").fill("a")
    assert page.locator("#message").is_hidden()


def test_a_link_finds_its_text_in_any_corpus(open_texts):
    assert ids(open_texts("text=novel")) == ["novel"]


def test_the_focus_is_never_lost(open_texts):
    page = open_texts()
    focus = page.locator(":focus")
    for first_new in ("Athlete/10", "Athlete/20"):  # the second time, the button goes away
        page.get_by_text("Show more").press("Enter")
        assert (focus.inner_text(), is_uncovered(focus)) == (first_new, True)
    page.keyboard.press("Enter")
    assert ids(page) == [focus.inner_text()] == ["Athlete/20"]
    page.get_by_text("Back to all texts").press("Enter")
    assert (focus.inner_text(), len(ids(page))) == ("Athlete/20", 26)


def test_on_a_phone_the_versions_take_turns_by_passage(open_texts):
    page = open_texts("corpus=long", PHONE)
    boxes = page.locator(".passage p").evaluate_all("""(all) => all.map((p) =>
        [getComputedStyle(p, '::before').content, p.offsetTop, p.offsetHeight])""")
    assert [title for title, _, _ in boxes] == ['"Original"', '"Other"', '"Second"'] * 4
    assert [top for _, top, _ in boxes] == sorted({top for _, top, _ in boxes})
    assert max(height for _, _, height in boxes) < PHONE["height"] / 2


def test_cutting_a_long_paragraph_loses_no_word():
    passages = side_by_side(LONG[0], {})
    assert [passage.paragraph for passage in passages] == [1, 2, 2, 2]
    words = "".join(p if isinstance(p, str) else p.fillings[0] for _, ps in passages for p in ps)
    assert words == "Ada came . " + "She sat by a very old window . " * 40


def test_print_names_the_filters(open_texts):
    page = open_texts("left=third&search=ran&disagree=1")
    with printing(page):
        assert page.locator("form").is_hidden()
        assert page.locator("#chosen").is_visible()
        assert page.inner_text("#chosen") == (
            "SHORT, as filled by Third and Best: only the texts containing “ran” and where the two "
            "disagree. The first 10 are printed."
        )


def test_the_texts_keep_to_their_budget():
    texts = [document("[Łódź:s] <lies> here .", f"d{number}") for number in range(200)]
    written = {"mine": {slot.id: Prediction("中") for d in texts for slot in d.targets()}}
    assert 4800 < size_of(browsable(texts, written, 5000)) <= 5001


@pytest.fixture
def example_page(tab, tmp_path):
    text = document("[Ada_Venn:s:Ada] came and [Ada_Venn:s:_] left . [Bo:s:She] <b> slept .")
    words = zip(text.targets(), ["_", "she", "she"], strict=True)
    write_dataset(tmp_path / "test.parquet", [text])
    write_predictions(tmp_path / "mine.tsv", {slot.id: Prediction(word) for slot, word in words})
    (tmp_path / "c").mkdir()
    (tmp_path / "report.html").write_text("<title>The report</title>")
    files = tmp_path / "test.parquet", [], [tmp_path / "mine.tsv"]
    page = tmp_path / "c/example.html"
    example.run(*files, "c", "My corpus", {"mine": "Mine"}, None, "default", False, page)
    tab.set_viewport_size(PHONE)
    tab.goto(page.as_uri())
    return tab


def test_the_example_names_its_corpus_marks_errors_and_leads_back(example_page):
    page = example_page
    assert "My corpus" in page.inner_text("h1")
    wrong = page.locator("td[data-title=Mine] mark.differs").all_inner_texts()
    assert wrong == ["[left out]", "she"]
    assert page.locator("td[data-title=Original] mark.differs, td b").count() == 0
    page.get_by_text("Back to the report").tap()
    page.wait_for_url("**/report.html#corpus-c")
    assert page.title() == "The report"


def test_the_examples_entities_show_by_touch_and_by_keyboard(example_page):
    page, shown = example_page, example_page.locator(".entity:visible")
    assert shown.count() == 0
    page.locator("td[data-title=Mine] mark").last.tap()
    assert shown.all_inner_texts() == ["Bo"]
    page.locator(".scroll").focus()
    page.keyboard.press("Tab")
    assert shown.all_inner_texts() == ["Ada Venn"]
    page.get_by_label("Show all entities").tap()
    assert shown.count() == 6
