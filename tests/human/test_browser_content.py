"""What a study's pages show, in a real browser."""

import pytest
from helpers import document
from msgspec.structs import replace
from studies import design, new_study
from study_pages import begin, choose, edit_study, press

from regbench.discourse import Prediction
from regbench.human.design.sampling import make_item

pytestmark = pytest.mark.xdist_group("study-browser")


def test_consent_is_markdown_without_html(tmp_path, page, serve):
    store = new_study(tmp_path / "s")
    (store.folder / "consent.txt").write_bytes(
        "We store:\r\n- scores\r\n-\xa0an id\r\n\r\n"
        "Then:\r\n\r\n    1. Read\r\n    2. Rate <i>x\r\n\r\n"
        "\u2022 Dr Zo\u00eb Ash\r\n\u2022 Room 4\r\n\r\n[Our policy](https://example.org/p) "
        "[Us](www.example.org/us) [Write](ash@example.org) "
        f"<b>bold</b> [no](javascript:go()) {'long' * 40}".encode("cp1252")
    )
    page.goto(f"{serve(store)}?PROLIFIC_PID=a")
    assert page.locator("li").all_inner_texts() == ["scores", "an id", "Read", "Rate <i>x"]
    assert [link.get_attribute("href") for link in page.locator("a").all()] == [
        "https://example.org/p",
        "https://www.example.org/us",
        "mailto:ash@example.org",
    ]
    assert "Zo\u00eb Ash\n\u2022 Room 4" in page.inner_text("main")
    assert "<b>bold</b>" in page.inner_text("main")
    press(page, "I do not agree")


def test_long_words_fit_a_phone(tmp_path, page, serve):
    store = new_study(tmp_path / "s", criteria={"a" * 60: "https://example.org/" + "q" * 80})

    def lengthen(study):
        for text in study.texts.values():
            text.title = "Llanfair" * 8
            text.triples = [["Abcdefghij" * 4, "associatedBand/associatedMusicalArtist", "9" * 40]]
            text.triples.append(["<b>a</b>", "dateOfRetirement", "1969"])

    edit_study(store, lengthen)
    begin(page, serve(store))
    box = page.locator("table").bounding_box()
    assert box["x"] + box["width"] <= 360
    assert page.locator("tr:last-child td").all_inner_texts()[0] == "<b>a</b>"
    assert page.inner_html("tr:last-child td:nth-child(2)") == "date<wbr>Of<wbr>Retirement"
    choose(page, 3)


def test_a_reference_that_is_left_out_is_marked(tmp_path, page, serve):
    store = new_study(tmp_path / "s", "preference", highlight=True)
    source = document("[Ada:s] left and [Ada:s:she] came .")
    first, second = source.targets()
    written = {"quiet": {first.id: Prediction("Ada"), second.id: Prediction("_")}}
    item = make_item(source, store.study.design, "quiet", written)
    assert item.digest == make_item(source, design(), "quiet", written).digest

    def leave_out(study):
        study.items = [replace(item, text=earlier.text) for earlier in study.items]
        for text in study.texts.values():
            text.original = make_item(source, study.design, "human", {}).paragraphs

    edit_study(store, leave_out)
    begin(page, serve(store))
    assert sorted(page.locator("section p").all_inner_texts()) == [
        "Ada left and _ came .",
        "Ada left and she came .",
    ]
    assert sorted(page.locator("mark.differs").all_inner_texts()) == ["_", "she"]
