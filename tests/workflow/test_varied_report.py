"""One report in a real browser, with all that the sample's lacks.

It has ratings, two seeds, a system in focus, stored rows, a user's system with a title in Chinese,
and a licensed corpus.
"""

import shutil

import pytest
from helpers import SAMPLE
from papers import faults_of
from report_pages import (
    PHONE,
    UNFOLD,
    offline_tab,
    printing,
    smallest_type_and_right_edge,
)
from tiny_project import PLUGIN, line
from workflows import configure, run

pytestmark = pytest.mark.xdist_group("varied-report")
TITLE = "我的系统 <b>"
SECRET = "Quillfeather"


def write_ratings(file):
    """Invented, for this test alone."""
    means = {"human": 6, "rreg-s": 4, "echo": 2}
    lines = [
        f"rater{rater},text{text},{system},fluency,{mean + (rater + text * mean // 2) % 3 - 1}\n"
        for system, mean in means.items()
        for rater in range(3)
        for text in range(10)
    ]
    file.write_text("participant,item,system,criterion,score\n" + "".join(lines))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("varied")
    shutil.copytree(SAMPLE / "gum", folder / "open")
    (folder / "secret").mkdir()
    (folder / "secret/all.jsonl").write_text("".join(map(line, range(60))).replace("Venn", SECRET))
    (folder / "echo.py").write_text(PLUGIN)
    write_ratings(folder / "ratings.csv")
    study = {"corpus": "open", "scale": "likert", "systems": ["human", "rreg-s", "echo"]}
    study |= {"criteria": {"fluency": "?"}, "texts": 3, "lists": 3, "raters": 3, "alpha": 0.05}
    echo = {"source": "echo.py:Echo", "title": TITLE, "needs": [], "seeded": False}
    settings = {
        "roles": "rule",
        "seeds": [1, 2],
        "stored_runs": "kept",
        "systems": {"ml-s": {"iterations": 5}, "echo": {"word": "they"}},
        "plugins": {"echo": echo},
    }
    corpus = {"format": "conllu", "path": "open", "resolvers": [], "systems": ["ml-s"]}
    configure(folder, {"open": corpus}, **settings)
    run(folder, "store")
    secret = {"format": "jsonl", "path": "secret", "licensed": True, "resolvers": []}
    corpora = {
        "open": corpus | {"systems": ["ml-s", "rreg-s", "echo"]},
        "secret": secret | {"split": {"dev": 0.1, "test": 0.4}, "systems": ["rreg-s", "echo"]},
    }
    settings |= {"studies": {"mine": study | {"ratings": ["ratings.csv"]}}}
    configure(folder, corpora, baselines="stored", evaluation={"focus": "rreg-s"}, **settings)
    output = run(
        folder, *(f"results/{n}" for n in ("report.html", "tables/open.tex", "method.tex"))
    )
    assert "Glyph" not in output
    return folder / "results"


@pytest.fixture(scope="module")
def page(browser, results):
    with offline_tab(browser, viewport=PHONE) as tab:
        tab.goto((results / "report.html").as_uri())
        tab.evaluate(UNFOLD)
        yield tab


def table(page, label):
    """The cells of each row, by the row's name."""
    rows = page.get_by_role("group", name=label).first.locator("tbody tr").all()
    return {row.locator("th").inner_text(): row.locator("td").all_inner_texts() for row in rows}


def test_a_stored_row_is_marked_and_explained_and_has_its_seeds(page):
    scores = table(page, "open: open test set, all")
    assert list(scores) == ["ML-S*", "RREG-S", TITLE]
    assert ["±" in cells[0] for cells in scores.values()] == [True, False, False]
    assert page.get_by_text("Each row marked * is a stored run").count() == 1
    assert page.locator("th:has-text('ML-S*') a").first.get_attribute("href") == "#system-ml-s"


def test_only_the_system_in_focus_is_tested_and_it_is_called_by_its_title(page):
    assert list(table(page, "secret test set, all, RE acc., paired")) == ["RREG-S"]
    assert "†" in table(page, "secret: secret test set, all")[TITLE][0]
    assert page.get_by_text("Only the pairs with RREG-S are tested").count() == 2


def test_the_ratings_are_in_their_corpuss_chapter(page):
    ratings = table(page, "the study mine")
    assert {name: cells[0][:4] for name, cells in ratings.items()} == {
        "Human": "6.00",
        "RREG-S": "4.00",
        TITLE: "2.00",
    }


def test_a_title_in_chinese_is_text_on_the_page_and_a_name_in_the_plots(page, results):
    labels = page.locator("svg text").all_text_contents()
    assert "echo" in labels
    assert not any("我" in label for label in labels)
    assert page.get_by_text(f"echo stands for {TITLE}.").count() == 1
    assert TITLE in page.locator("[name=left] option").all_inner_texts()


def test_a_title_in_chinese_is_a_name_in_latex(results, tmp_path):
    written = (results / "tables/open.tex").read_text()
    assert "\necho & " in written
    assert written.count("% pdfLaTeX cannot set the titles of these systems: echo.") == 1
    assert "U+" not in written + (results / "method.tex").read_text()
    assert faults_of(tmp_path, written, passes=["pdflatex"] * 2) == []


def test_a_licensed_corpus_has_its_scores_but_none_of_its_text(page, results):
    assert page.locator("[name=corpus] option").all_inner_texts() == ["open"]
    assert page.get_by_text("Its text is licensed").count() == 1
    assert SECRET in (results / "secret/predictions/test/rreg-s.tsv").read_text()
    assert SECRET not in (results / "report.html").read_text()


def test_it_fits_a_phone_and_paper(page):
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    with printing(page):
        smallest, right_edge = smallest_type_and_right_edge(page)
    assert smallest >= 7.5
    assert right_edge <= 703.5
