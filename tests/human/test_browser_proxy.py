"""A study behind an HTTPS proxy with a path prefix, from the rater's link to the return link."""

import pytest
from https_proxy import certificate, proxied
from playwright.sync_api import expect
from studies import new_study
from study_pages import next_screen, press, read_on

pytestmark = pytest.mark.xdist_group("study-browser")
RETURN_LINK = "https://app.prolific.com/submissions/complete?cc=C0DE1234"


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    return certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def rater(browser):
    """A tab in which every other host is a mock, and the requests that the mock got."""
    with browser.new_context(ignore_https_errors=True) as context:
        elsewhere = []

        def mock(route):
            elsewhere.append((route.request.url, route.request.headers.get("referer")))
            route.fulfill(content_type="text/html", body="<link rel=icon href=data:,><p>Submitted")

        context.route(lambda url: not url.startswith("https://127.0.0.1:"), mock)
        yield context.new_page(), elsewhere


def answer(page, scale, number):
    if scale == "reading":
        while not next_screen(page).startswith("Question"):
            pass
        for question in (1, 2, 3):
            expect(page.locator("#screen")).to_have_text(f"Question {question}?")
            read_on(page)
            page.click("#choices button:text-is('right')")
        expect(page).not_to_have_title(f"Text {number} of 2")
        page.wait_for_load_state()
        return
    if scale == "magnitude":
        page.fill("[name=score-fluency]", "none")  # a refusal is another way to reach a page
        press(page, "Next|Finish")
        page.fill("[name=score-fluency]", str(50 * number))
    else:
        page.locator("fieldset input").first.press("ArrowRight")
    press(page, "Next|Finish")


@pytest.mark.parametrize("scale", ["likert", "magnitude", "preference", "reading"])
def test_a_rater_goes_from_the_link_to_the_return_link(tmp_path, rater, serve, tls, scale):
    page, elsewhere = rater
    store = new_study(tmp_path / "s", scale, texts=2, alpha=0.9, sentences=1)
    with proxied(serve(store, code="C0DE1234"), tls) as (address, strays):
        link = f"{address}?PROLIFIC_PID=a&STUDY_ID=s&SESSION_ID=t"
        page.goto(link)
        press(page, "I agree")
        press(page, "Start")
        for number in (1, 2):
            assert page.url.startswith(f"{address}rate/")
            assert page.evaluate("document.styleSheets[0].cssRules.length") > 10
            answer(page, scale, number)
            page.goto(link)  # a rater who opens the link again goes on where they were
        page.get_by_role("link", name="Return to Prolific").click()
        expect(page.locator("p")).to_have_text("Submitted")
    assert strays == []
    assert elsewhere == [(RETURN_LINK, None)]  # with no referrer, which would hold the token
    assert (store.by_participant("a").status, store.by_participant("a").session) == (
        "finished",
        "t",
    )
