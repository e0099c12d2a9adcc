"""Self-paced reading and its times, in a real browser."""

import pytest
from studies import new_study
from study_pages import begin, next_screen, read_on

from regbench.human.storage.screens import read_screens

pytestmark = pytest.mark.xdist_group("study-browser")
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
