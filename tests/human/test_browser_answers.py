"""Entering answers in a real browser: what is shown, kept and refused."""

import pytest
from playwright.sync_api import expect
from studies import new_study
from study_pages import begin, begin_on_the_pages, press

pytestmark = pytest.mark.xdist_group("study-browser")
ENTERED = "Object.fromEntries(new FormData(document.forms[0]))"


@pytest.mark.parametrize("scale", ["likert", "magnitude", "slider"])
def test_a_text_starts_blank_after_back_forward_and_reload(tmp_path, page, serve, scale):
    store = new_study(tmp_path / "s", scale)
    begin_on_the_pages(page, serve(store))
    blank = page.evaluate(ENTERED) | {"step": "2"}
    page.locator("fieldset input").first.press("7" if scale == "magnitude" else "ArrowRight")
    page.locator("summary").press("Enter")
    page.fill("textarea", "about the first text")
    press(page, "Next")
    for move in (page.go_back, page.go_forward, page.reload):
        move()
        assert (page.title(), page.evaluate(ENTERED)) == ("Text 2 of 4", blank)
    assert [rating.comment for rating in store.ratings(("working",))] == ["about the first text"]


@pytest.mark.parametrize("scale", ["likert", "magnitude", "preference"])
def test_a_cut_network_loses_nothing_that_was_entered(tmp_path, page, serve, scale):
    store = new_study(tmp_path / "s", scale)
    begin_on_the_pages(page, serve(store))
    page.locator("fieldset input").first.press("7" if scale == "magnitude" else "ArrowRight")
    page.locator("summary").press("Enter")
    page.fill("textarea", "a long thought")
    entered, shown = page.evaluate(ENTERED), page.inner_text("form")
    page.context.set_offline(True)
    try:
        page.click("button")
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        assert page.evaluate(ENTERED) == entered
    finally:
        page.context.set_offline(False)
    for move in (page.go_back, page.reload):
        move()
        assert (page.evaluate(ENTERED), page.inner_text("form")) == (entered, shown)
    press(page, "Next")
    assert [rating.comment for rating in store.ratings(("working",))] == ["a long thought"]
    assert "a long thought" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_the_middle_of_a_slider_is_exact_and_the_value_is_shown(tmp_path, page, serve):
    store = new_study(tmp_path / "s", "preference")
    begin(page, serve(store))
    slider = page.locator("[type=range]")
    assert page.inner_text("output") == "not answered yet"
    for width, touch, offset in [(1280, slider.click, 16), (360, slider.tap, -11)]:
        page.set_viewport_size({"width": width, "height": 740})
        for x, shown in [(0, "0 (no preference)"), (100, "for B"), (offset, "0 (no preference)")]:
            touch(position={"x": slider.bounding_box()["width"] / 2 + x, "y": 15})
            assert page.inner_text("output").endswith(shown)
            assert page.is_checked("[type=checkbox]")
        press(page, "Next")
    slider.press("ArrowLeft")
    assert page.inner_text("output") == "0.1 for A"
    assert [str(rating.score) for rating in store.ratings(("working",))] == ["0.0", "0.0"]


def test_scrolling_with_a_finger_on_a_slider_is_no_answer(tmp_path, page, serve):
    begin(page, serve(new_study(tmp_path / "s", "slider", sentences=20)))
    slider, device = page.locator("[type=range]"), page.context.new_cdp_session(page)

    def swipe(right, down):
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        for kind, n in [("touchStart", 0), *(("touchMove", n) for n in (1, 2, 3))]:
            finger = {"x": box["x"] + 40 + right * n, "y": box["y"] + 15 + down * n}
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(0, -20)
    expect(page.locator("output")).to_have_text("not answered yet")
    assert (slider.input_value(), page.is_checked("[type=checkbox]")) == ("3", False)
    swipe(95, 0)
    expect(page.locator("output")).to_have_text("5")


def test_a_refused_number_gets_its_hint_beside_it(tmp_path, page, serve):
    store = new_study(tmp_path / "s", "magnitude", criteria={"fluency": "?", "clarity": "?"})
    begin(page, serve(store))
    page.fill("[name=score-fluency]", "80")
    for typed, hint in [("1,000", "For thousands write 1000"), ("1.125", "at most two digits")]:
        page.fill("[name=score-clarity]", typed)
        press(page, "Next")
        assert hint in page.inner_text("fieldset:nth-of-type(2) [role=alert]")
        assert "positive number" not in page.inner_text("[role=alert]")  # it is one
        assert page.input_value("[name=score-fluency]") == "80"
        assert page.input_value("[aria-invalid]") == typed
    assert store.ratings(("working",)) == []
