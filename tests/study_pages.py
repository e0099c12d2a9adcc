"""What a rater does on a study's pages, in a real browser."""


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


def read_on(page):
    page.wait_for_timeout(320)  # a quicker key or click is ignored


def next_screen(page):
    if not page.locator("[data-state=ready]").count():
        read_on(page)
    page.keyboard.press("Space")
    page.wait_for_selector("[data-state=sentence], [data-state=question]")
    return page.inner_text("#screen")
