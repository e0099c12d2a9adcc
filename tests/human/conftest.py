from contextlib import ExitStack

import pytest
from studies import served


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
