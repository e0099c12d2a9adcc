"""What raters and a researcher do to a study, in a real browser."""

from contextlib import ExitStack

import pytest
from helpers import cli, document
from msgspec.structs import replace
from playwright.sync_api import expect
from studies import design, go_away, new_study, served

from regbench.discourse import Prediction
from regbench.human.design.sampling import make_item
from regbench.human.storage.screens import read_screens
from regbench.human.storage.study_store import PILOT_FILE, StudyStore

pytestmark = pytest.mark.xdist_group("study-browser")
ENTERED = "Object.fromEntries(new FormData(document.forms[0]))"
ENDED = "Your part in this study has ended"


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_context(has_touch=True).new_page()


@pytest.fixture
def page(tab):
    tab.set_viewport_size({"width": 360, "height": 740})
    faults = []

    def note(error):
        faults.append(error)

    tab.on("pageerror", note)
    yield tab
    tab.remove_listener("pageerror", note)
    assert faults == []


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda store, **options: stack.enter_context(served(store, **options))


def press(page, button):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    with page.expect_navigation():
        page.locator(f"button:text-matches('{button}')").press("Enter")


def begin(page, address, participant="a"):
    """Opens the first text, without loading the two pages before it."""
    own = page.request.post(address, form={"PROLIFIC_PID": participant, "consent": "yes"}).url
    page.request.post(own, form={"step": 0}, max_redirects=0)
    page.goto(own)


def begin_on_the_pages(page, address, participant="a"):
    page.goto(f"{address}?PROLIFIC_PID={participant}")
    press(page, "I agree")
    press(page, "Start")


def choose(page, *points):
    for point in points:
        page.locator(f"[type=radio][value='{point}']").press("Space")
        press(page, "Next|Finish")


def edit_study(store, change):
    change(store.study)
    store.study.save(store.folder / "study.json")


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


@pytest.mark.parametrize("code", ["C0DE1234", None])
def test_prolifics_link_counts_after_a_typed_id(tmp_path, page, serve, code):
    store = new_study(tmp_path / "s", texts=2, alpha=0.9)
    address = serve(store, code=code)
    begin(page, address, "a")
    for link in ("&STUDY_ID=s&SESSION_ID=first", "&SESSION_ID=t", "&SESSION_ID={{%SESSION_ID%}}"):
        page.goto(f"{address}?PROLIFIC_PID=A{link}")
    choose(page, 1, 3)
    assert "\na,t,finished" in cli("study", "payments", store.folder).stdout
    links = [f"https://app.prolific.com/submissions/complete?cc={code}"] if code else []
    for server in (address, serve(store, code=None)):  # also after a restart
        page.goto(f"{server}?PROLIFIC_PID=a")
        assert [link.get_attribute("href") for link in page.locator("a").all()] == links


def test_a_link_without_an_id_keeps_its_session(tmp_path, page, serve):
    store = new_study(tmp_path / "s")
    page.goto(f"{serve(store)}?STUDY_ID=s&SESSION_ID=t")
    page.fill("[name=PROLIFIC_PID]", "a")
    press(page, "Continue")
    press(page, "I agree")
    assert store.by_participant("a").session == "t"


def test_only_a_rater_who_was_away_is_told_so(tmp_path, page, serve):
    store = new_study(tmp_path / "s")
    address = serve(store)
    for name in ("excluded", "away"):
        store.join(name, {}, 60)
    cli("study", "exclude", store.folder, "excluded", "--reason", "away")
    go_away(store, "away")
    assert all(store.join(name, {}, 60) for name in ("c", "d"))
    cli("study", "include", store.folder, "excluded")
    for name, told in (("excluded", "if a place becomes free"), ("away", "away for too long")):
        page.goto(f"{address}?PROLIFIC_PID={name}")
        assert told in page.inner_text("main")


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


def test_excluding_undoing_and_erasing_in_any_letter_case(tmp_path, page, serve):
    store = new_study(tmp_path / "s")
    address = serve(store)
    begin(page, address, "AbC123")
    told = cli("study", "exclude", store.folder, "AbC123", "--reason", "a slip").stdout
    assert "List 1 has 1 open place" in told
    page.reload()
    assert page.title() == ENDED
    assert "can go on" in cli("study", "include", store.folder, "ABC123").stdout
    page.reload()
    choose(page, 3)

    assert cli("study", "erase", store.folder, "aBc123", "--yes").exit_code == 0
    choose(page, 4)  # on the page that was still open
    assert page.title() == ENDED
    for place in (page.url, f"{address}?PROLIFIC_PID=AbC123"):
        assert (page.goto(place).status, page.title()) == (200, ENDED)
    assert store.raters() == []
    assert b"abc123" not in store.path.read_bytes()


def test_coming_back_renews_the_place(tmp_path, page, serve):
    store = new_study(tmp_path / "s")
    address = serve(store)
    begin(page, address)
    store.join("b", {}, 60)

    def to_the_open_page():
        page.evaluate("const now = Date.now(); Date.now = () => now + 90 * 60_000; 0")
        with page.expect_response(page.url):
            page.keyboard.press("Tab")

    for come_back in (
        page.reload,
        lambda: page.goto(f"{address}?PROLIFIC_PID=a"),
        to_the_open_page,
    ):
        go_away(store, "a")
        assert store.has_room(60)
        come_back()
        assert store.join("newcomer", {}, 60) is None
    choose(page, 3)
    assert page.title() == "Text 2 of 4"


def test_the_place_of_a_dropped_rater_is_reopened(tmp_path, page, serve):
    store = new_study(tmp_path / "s")
    address = serve(store)
    begin(page, address, "flat")
    choose(page, 4, 4, 4, 4)
    store.join("b", {}, 60)
    told = cli("study", "progress", store.folder).stdout
    assert told.splitlines()[1].split() == ["1", "1", "0", "0", "0", "0", "1"]
    assert "still holds the place: scores with a standard deviation below 0.5" in told
    assert not store.has_room(60)
    assert "List 1 has 1 open place" in cli("study", "reopen", store.folder).stdout
    page.reload()
    assert "CODE1" in page.inner_text("main")
    begin(page, address, "replacement")
    assert store.by_participant("replacement").list == 0
    told = cli("study", "exclude", store.folder, "flat", "--reason", "flat").stdout
    assert "already been reopened. List 1 is full." in told


def test_serving_on_a_busy_port_changes_nothing(tmp_path, page, serve):
    store = new_study(tmp_path / "s")
    address = serve(store)
    begin(page, address)
    before = store.path.read_bytes()
    options = ["--completion-code", "NEW", "--minutes", 1, "--port", address.split(":")[2][:-1]]
    assert "cannot listen" in cli("serve", store.folder, *options).stderr
    assert store.path.read_bytes() == before
    choose(page, 1, 3, 5, 7)
    assert page.inner_text(".code") == "CODE1" == store.keep_settings(None, None).completion_code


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


def test_a_pilot_is_exported_and_cleared(tmp_path, page, serve):
    store = new_study(tmp_path / "s")
    store.join("real", {}, 60)
    address = serve(StudyStore(store.folder, PILOT_FILE))
    begin(page, address, "me")
    choose(page, 6)
    assert ",fluency,6.0," in cli("study", "export", store.folder, "--pilot").stdout
    assert "fluency" not in cli("study", "export", store.folder).stdout
    assert cli("study", "clear-pilot", store.folder, stdin="n\n").exit_code == 1
    assert "deleted: 1" in cli("study", "clear-pilot", store.folder, "--yes").stdout
    assert "fluency" not in cli("study", "export", store.folder, "--pilot").stdout
    begin(page, address, "me")
    assert (page.title(), len(store.raters())) == ("Text 1 of 4", 1)


# Reading

# The script's own timer may be late on a busy machine, so it notes the delays that it really made.
SCRIPTED_READER = """async (delays) => {
    const reading = document.getElementById("reading"), made = [];
    const drawn = () => new Promise((resolve) => new MutationObserver((_, observer) => {
        if (reading.dataset.state === "waiting") return;
        observer.disconnect();
        resolve(performance.now());
    }).observe(reading, { attributes: true }));
    let act = () => document.getElementById("next").click();
    for (const delay of delays) {
        const coming = drawn();
        act();
        const since = await coming;
        await new Promise((resolve) => setTimeout(resolve, delay));
        made.push(performance.now() - since);
        const answer = reading.querySelector("#choices button");
        if (answer) act = () => answer.click();
    }
    act();
    return made;
}"""


def read_on(page):
    page.wait_for_timeout(320)  # a quicker key or click is ignored


def next_screen(page):
    if not page.locator("[data-state=ready]").count():
        read_on(page)
    page.keyboard.press("Space")
    page.wait_for_selector("[data-state=sentence], [data-state=question]")
    return page.inner_text("#screen")


def test_a_reload_or_a_hidden_tab_voids_a_time_and_repeats_no_sentence(tmp_path, page, serve):
    store = new_study(tmp_path / "s", "reading", sentences=4)
    begin(page, serve(store))
    seen = [next_screen(page), next_screen(page)]
    page.reload()
    assert not any(sentence in page.content() for sentence in seen)
    seen.append(next_screen(page))
    # A headless browser hides no tab by itself.
    page.evaluate("""for (const value of [true, false]) {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    seen.append(next_screen(page))
    assert next_screen(page) == "Question 1?"
    page.reload()
    assert next_screen(page) == "Question 1?"
    read_on(page)
    page.click("#choices button:text-is('right')")
    page.wait_for_selector("#screen:text-is('Question 2?')")
    page.evaluate("""new MutationObserver((_, observer) => {  // the rest of a double click
        const button = document.querySelector("#choices button");
        if (!button) return;
        observer.disconnect();
        button.dispatchEvent(new MouseEvent("click", { detail: 2 }));
    }).observe(document.getElementById("choices"), { childList: true }); 0""")
    read_on(page)
    page.click("#choices button:text-is('wrong 1')")
    page.wait_for_selector("#screen:text-is('Question 3?')")
    read_on(page)
    with page.expect_navigation():
        page.click("#choices button:text-is('right')")

    item = store.pages(store.raters()[0])[0].item
    assert seen == ["".join(piece.text for piece in pieces).strip() for pieces in item.paragraphs]
    screens = read_screens(store, ("working",))
    assert [screen.void for screen in screens] == ["", "reload", "hidden", "", "reload", "", ""]
    assert all((screen.milliseconds is None) == bool(screen.void) for screen in screens)
    assert [screen.right for screen in screens[4:]] == [1, 0, 1]


@pytest.mark.parametrize("key", ["Space", "tap"])
def test_the_second_of_two_quick_presses_skips_no_sentence(tmp_path, page, serve, key):
    store = new_study(tmp_path / "s", "reading")
    begin(page, serve(store))
    # The page does the pressing, so that a busy machine cannot stretch the pause.
    page.evaluate(
        """(key) => new MutationObserver((_, observer) => {
            if (!document.getElementById("screen").textContent) return;
            observer.disconnect();
            const press = key === "tap"
                ? new MouseEvent("click", { detail: 1 })
                : new KeyboardEvent("keydown", { key: " ", bubbles: true });
            setTimeout(() => document.getElementById("next").dispatchEvent(press), 150);
        }).observe(document.getElementById("screen"), { childList: true })""",
        key,
    )
    first = next_screen(page)
    read_on(page)
    assert page.inner_text("#screen") == first != next_screen(page)
    with store.transaction() as sql:
        times = sql.execute("SELECT milliseconds FROM screens WHERE done").fetchall()
    assert [time >= 300 for (time,) in times] == [True]


def test_known_delays_come_back_although_a_reply_is_lost(tmp_path, page, serve):
    store = new_study(tmp_path / "s", "reading")
    begin(page, serve(store))
    requests = []

    def lose_the_third_reply(route):
        requests.append(response := route.fetch())
        route.abort() if len(requests) == 3 else route.fulfill(response=response)

    page.route("**/screen", lose_the_third_reply)
    with page.expect_navigation():
        made = page.evaluate(SCRIPTED_READER, [500, 320, 400, 320, 350])
    page.unroute("**/screen")
    times = [screen.milliseconds for screen in read_screens(store, ("working",))]
    assert times == pytest.approx(made, abs=50)
    assert len(requests) == 7
