import csv
import re
from typing import get_args

import pytest
from helpers import cli
from studies import design, finish, join, open_study

from regbench.errors import InputError
from regbench.human.design.scales import SCALES
from regbench.human.design.study import ScaleName
from regbench.human.server.app import create_app
from regbench.human.server.forms import read_scores
from regbench.human.storage.folder import freeze
from regbench.human.storage.study_store import StudyStore


def test_one_id_gets_one_list_and_resumes_after_a_restart(tmp_path):
    store, client = open_study(tmp_path / "s")
    assert "I agree" in client.get("/?PROLIFIC_PID=abc&STUDY_ID=1").text
    address = join(client, "abc")
    client.post(address, data={"step": 1, "score-fluency": 3})
    client = create_app(StudyStore(tmp_path / "s")).test_client()
    assert join(client, " ABC") == address
    page = client.get("/?PROLIFIC_PID=abc", follow_redirects=True).text
    assert "Text 2 of 4" in page
    assert "secret" not in page
    assert "CODE1" not in page
    for step in (2, 3, 4):
        client.post(address, data={"step": step, "score-fluency": 3})
    assert "CODE1" in client.get(address).text
    assert len(store.ratings()) == 4


def test_endings_and_places_given_out_again(tmp_path):
    store, client = open_study(tmp_path / "s")
    assert "have not joined" in client.post("/", data={"PROLIFIC_PID": "no", "consent": "no"}).text
    assert store.raters() == []
    first, second = join(client, "a"), join(client, "b")
    assert [rater.list for rater in store.raters()] == [0, 1]
    assert "is full" in client.get("/?PROLIFIC_PID=c").text
    finish(client, first, 5)
    client.post(second, data={"step": 1, "score-fluency": 1})

    client = create_app(store, minutes=0).test_client()
    finish(client, join(client, "c"), 5)
    assert "given to someone else" in client.get(second).text
    assert client.post(second, data={"step": 2, "score-fluency": 1}).status_code == 409
    assert {rating.score for rating in store.ratings()} == {5}
    assert join(client, "d") is None


@pytest.mark.parametrize(
    ("answer", "status", "message"),
    [
        ({"step": 2}, 400, "Please rate fluency"),
        ({"step": 2, "score-fluency": 8}, 400, "from 1 to 7"),
        ({"step": 2, "score-fluency": "nan"}, 400, "from 1 to 7"),
        ({"step": "x", "score-fluency": 4}, 400, "could not be read"),
        ({"step": 3, "score-fluency": 4}, 409, "not the text that is waiting"),
        ({"step": 1, "score-fluency": 2}, 409, "your first answer stands"),
        ({"step": 2, "score-fluency": 4, "comment": "x" * 3000}, 400, "under 2,000"),
        ({"step": 2, "score-fluency": 4, "comment": "x" * 99000}, 413, "too long"),
        ({"step": 1, "score-fluency": 4}, 303, ""),  # the same again
    ],
)
def test_a_bad_or_repeated_answer_stores_nothing(tmp_path, answer, status, message):
    store, client = open_study(tmp_path / "s")
    address = join(client, "a")
    client.post(address, data={"step": 1, "score-fluency": 4})
    response = client.post(address, data=answer)
    assert (response.status_code, message in response.text) == (status, True)
    assert [rating.score for rating in store.ratings(("working",))] == [4]


def test_a_preference_is_stored_for_the_system_whichever_side_it_was_on(tmp_path):
    store, client = open_study(tmp_path / "s", "preference")
    address, expected = join(client, "a"), []
    assert (
        client.post(address, data={"step": 1, "score-fluency": 0}).status_code == 400
    )  # untouched
    for step in range(1, 5):
        _, _, right = client.get(address).text.split("<section>")
        expected.append(3 if re.search(r"\b[A-D][01]\b", right) else -3)
        client.post(address, data={"step": step, "score-fluency": 3, "set-fluency": "on"})
    scores = {rating.item: rating.score for rating in store.ratings()}
    assert [scores[page.item.text] for page in store.pages(store.raters()[0])] == expected


def test_text_stays_text_and_a_changed_text_is_noticed(tmp_path):
    store, client = open_study(tmp_path / "s")
    finish(client, join(client, "a"), comment="=1+1")
    exported = list(csv.DictReader(cli("study", "export", store.folder).stdout.splitlines()))
    assert {row["comment"] for row in exported} == {"'=1+1"}
    assert {row["participant"] for row in exported} == {store.raters()[0].pseudonym}

    file = store.folder / "study.json"
    file.write_text(file.read_text().replace('[" w', '[" <script>w'))
    client = create_app(StudyStore(store.folder)).test_client()
    assert " &lt;script&gt;w" in client.get(join(client, "b")).text
    with pytest.raises(InputError, match="has changed since it was rated"):
        StudyStore(store.folder).ratings()


def test_the_researchers_commands(tmp_path):
    store, client = open_study(tmp_path / "s")
    for name in ("participant-a", "participant-b"):
        finish(client, join(client, name))
    pilot = create_app(StudyStore(store.folder, "pilot.sqlite")).test_client()
    finish(pilot, join(pilot, "me"))
    assert "2 of 2 raters have finished" in cli("study", "progress", store.folder).stdout
    assert cli("study", "preview", store.folder).stdout.count("secret-a") == 4
    assert ",30," in cli("study", "export", store.folder, "--demographics").stdout
    cli("study", "backup", store.folder, tmp_path / "copy")
    assert StudyStore(tmp_path / "copy").ratings() == store.ratings()
    assert "never overwritten" in cli("study", "backup", store.folder, tmp_path / "copy").stderr
    with pytest.raises(InputError, match="never overwritten"):
        freeze(tmp_path / "s.json", store.folder)

    cli("study", "exclude", store.folder, "participant-a", "--reason", "too quick")
    cli("study", "erase", store.folder, "participant-b", "--yes")
    assert "participant-a,,excluded" in cli("study", "payments", store.folder).stdout
    assert store.ratings() == []
    assert b"participant-b" not in store.path.read_bytes()
    assert join(client, "c") and join(client, "d")


def test_a_refused_answer_to_an_earlier_text_does_not_fill_in_this_one(tmp_path):
    _, client = open_study(tmp_path / "s", "magnitude")
    address = join(client, "a")
    faulty = {"step": 1, "score-fluency": "12 or so", "comment": "earlier words"}
    assert "earlier words" in client.post(address, data=faulty).text
    client.post(address, data={"step": 1, "score-fluency": 12})
    page = client.post(address, data=faulty).text
    assert ("Text 2" in page, "earlier words" in page, "12 or so" in page) == (True, False, False)


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        (" 60,5 ", 60.5),
        (".5", 0.5),
        ("+80.", 80),
        ("\uff11\uff12\uff10", 120),
        ("1000", 1000),
        ("1,000", "For thousands write 1000"),
        ("1.125", "at most two digits"),
        ("0.125", "at most two digits"),
        ("66.6667", "at most two digits"),
        ("1 000", "separators between thousands"),
        ("1,000.50", "separators between thousands"),
        ("0", "0 is too low"),
        ("-5", "-5 is too low"),
        ("9" * 400, "The most that you can give"),
        ("50%", "digits only"),
        ("1/2", "digits only"),
        ("1e3", "digits only"),
        (" ", "It is empty"),
    ],
)
def test_a_typed_number_is_read_or_gets_a_hint(typed, outcome):
    form = {"score-fluency": typed}
    if isinstance(outcome, str):
        with pytest.raises(InputError, match=outcome):
            read_scores(form, design("magnitude"))
    else:
        assert read_scores(form, design("magnitude")) == {"fluency": outcome}


def test_a_comment_that_the_browser_allows_is_not_too_long():
    form = {"score-fluency": "3", "comment": "a\r\n" * 1000}
    assert read_scores(form, design()) == {"fluency": 3}


def test_every_scale_that_the_config_allows_has_a_record():
    assert set(get_args(ScaleName)) == set(SCALES)
