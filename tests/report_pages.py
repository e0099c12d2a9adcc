"""Opening the report's pages in a real browser, and what is measured on any of them."""

from contextlib import contextmanager

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 740}
A4_LESS_MARGINS = {"width": 703, "height": 1000}
UNFOLD = "document.querySelectorAll('details').forEach((details) => { details.open = true; })"
NEXT_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@contextmanager
def offline_tab(browser, **options):
    """A page must ask for nothing and report no fault."""
    with browser.new_context(offline=True, **options) as context:
        page, faults = context.new_page(), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
        yield page
    assert faults == []


def is_uncovered(locator):
    """Whether the middle of an element's first line is on the screen, with nothing in front."""
    return locator.evaluate("""(node) => {
        const { left, top, width, height } = node.getClientRects()[0];
        const middle = [left + width / 2, top + Math.min(height / 2, 9)];
        return node.contains(document.elementFromPoint(...middle));
    }""")


@contextmanager
def printing(page):
    size = page.viewport_size
    page.set_viewport_size(A4_LESS_MARGINS)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    yield
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.emulate_media(media="screen")
    page.set_viewport_size(size)


def smallest_type_and_right_edge(page):
    """Of all the text that is shown, in points and in pixels."""
    return page.evaluate("""() => {
        const shown = [...document.querySelectorAll('main *:not(svg *), svg text')]
            .filter((node) => node.checkVisibility() && node.textContent.trim());
        const size = (node) => parseFloat(getComputedStyle(node).fontSize) * 0.75
            * (node.ownerSVGElement?.getScreenCTM().a ?? 1);
        const right = (node) => node.getBoundingClientRect().right;
        return [Math.min(...shown.map(size)), Math.max(...shown.map(right))];
    }""")
