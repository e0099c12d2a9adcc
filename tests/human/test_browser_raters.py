"""Raters' links and places, and what a researcher does to them, in a real browser."""

import pytest
from helpers import cli
from studies import go_away, new_study
from study_pages import begin, choose, press

from regbench.human.storage.study_store import PILOT_FILE, StudyStore

pytestmark = pytest.mark.xdist_group("study-browser")
ENDED = "Your part in this study has ended"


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
