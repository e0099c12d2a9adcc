"""The researcher's commands, and the stored files under them."""

import csv
import json
import socket
import sqlite3
import tarfile
from contextlib import closing

import pytest
from helpers import cli
from studies import design, finish, go_away, join, new_study, open_study

from regbench.benchmark.generated import generated_study
from regbench.human.analysis.sources import stored_ratings
from regbench.human.server.app import create_app
from regbench.human.storage import roster
from regbench.human.storage.database import Database
from regbench.human.storage.study_store import PILOT_FILE, StudyStore


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def table(text):
    return list(csv.DictReader(text.splitlines()))


@pytest.fixture
def busy_port():
    """`serve` then does all its checks, and returns."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_messages_about_places_are_true(tmp_path):
    store, client = open_study(tmp_path / "s")
    finish(client, join(client, "a"))
    join(client, "b")
    go_away(store, "b")
    late = store.by_participant("b")
    join(client, "c")
    told = cli("study", "exclude", store.folder, "B", "--reason", "x").stdout
    assert "already lost the place. List 2 is full." in told
    assert "cannot go on" in cli("study", "include", store.folder, late.pseudonym.upper()).stdout
    assert "List 2 has 1 open place" in cli("study", "erase", store.folder, "c", "--yes").stdout
    assert "Text 1 of 4" in client.get(f"/rate/{late.token}").text  # the place is free again
    assert "has been erased" in cli("study", "erase", store.folder, "C", "--yes").stderr

    ratings = store.ratings()
    cli("study", "exclude", store.folder, "a", "--reason", "the wrong one")
    join(client, "d")
    assert "over its plan by 1" in cli("study", "include", store.folder, "a").stdout
    assert stored_ratings(store, True) == (ratings, [])
    assert "is not excluded" in cli("study", "include", store.folder, "a").stderr
    go_away(store, "d")
    assert join(client, "e") is None  # the list has its rater without d


def test_erasing_reaches_the_pilot(tmp_path):
    store = new_study(tmp_path / "s")
    for file in ("ratings.sqlite", PILOT_FILE):
        StudyStore(store.folder, file).join("somebody", {"SESSION_ID": "their-session"}, 60)
    cli("study", "erase", store.folder, store.raters()[0].pseudonym, "--yes")
    stored = b"".join(files(store.folder).values())
    assert (b"somebody" in stored, b"their-session" in stored) == (False, False)


def test_a_failed_command_changes_nothing(tmp_path, busy_port):
    folder = new_study(tmp_path / "s", "reading").folder
    (folder / "questions.csv").write_text("text,number\n")
    before = files(folder)
    for command in (
        ["serve", folder, "--port", busy_port, "--completion-code", "NEW"],
        ["serve", folder, "--port", 0, "--completion-code", "NEW"],
        ["serve", folder, "--port", busy_port, "--completion-code", " "],
        ["study", "exclude", folder, "nobody", "--reason", "x"],
        ["study", "include", folder, "nobody"],
        ["study", "erase", folder, "nobody", "--yes"],
        ["study", "backup", folder, folder / "consent.txt/copy"],
    ):
        assert cli(*command).exit_code == 1, command
        assert files(folder) == before, command


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (str, "still the default"),
        (lambda text: "\ufeff" + text.replace(" the ", "\r\nThe "), "still the default"),
        (lambda _: "", "is empty"),
        (lambda _: "\ufeff \n#\n", "is empty"),
    ],
)
def test_a_new_study_needs_its_own_consent_text(tmp_path, busy_port, edit, fault):
    generated_study(design(), folder := tmp_path / "s")
    consent = folder / "consent.txt"
    consent.write_text(edit(consent.read_text()), encoding="utf-8")
    refused = cli("serve", folder, "--port", busy_port).stderr
    assert (fault in refused, "cannot listen" in refused) == (True, False)
    assert "cannot listen" in cli("serve", folder, "--port", busy_port, "--pilot").stderr


def test_a_name_finds_its_study_under_any_preset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    told = cli("study", "progress", "webnlg", "--preset", "sample").stderr
    assert "regbench study create webnlg --preset sample" in told
    new_study(tmp_path / "studies/sample/webnlg", raters=2)
    assert "0 of 4 raters" in cli("study", "progress", "webnlg").stdout
    new_study(tmp_path / "studies/webnlg")
    assert "0 of 2 raters" in cli("study", "progress", "webnlg").stdout
    assert "0 of 4 raters" in cli("study", "progress", "webnlg", "--preset", "sample").stdout
    (tmp_path / "config.yaml").write_text("preset: sample")
    assert "0 of 4 raters" in cli("study", "progress", "webnlg").stdout
    (tmp_path / "config.yaml").write_text("preset: paper")
    assert "give the folder, or --preset" in cli("study", "progress", "webnlg").stderr


def test_progress_drops_nobody_if_the_table_would_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, client = open_study(tmp_path / "studies/webnlg")
    finish(client, join(client, "flat"), 4)
    assert "rules drop 1" in cli("study", "progress", "webnlg").stdout
    (tmp_path / "config.yaml").write_text("studies: {webnlg: {exclusions: false}}")
    assert "rules drop" not in cli("study", "progress", "webnlg").stdout
    assert "No place is held" in cli("study", "reopen", "webnlg").stdout


@pytest.mark.parametrize(
    ("scale", "wrong"), [("likert", 7), ("magnitude", 100), ("slider", 3), ("preference", 0)]
)
def test_failing_two_attention_checks_drops_a_rater(tmp_path, scale, wrong):
    store, client = open_study(tmp_path / "s", scale, attention_checks=2)
    for name, slips in (("one-slip", 1), ("two-slips", 2)):
        address = join(client, name)
        for step, page in enumerate(store.pages(store.by_participant(name)), 1):
            score = step * 10 if scale == "magnitude" else step % 5 + 1
            if page.check:
                assert page.check.instruction in client.get(address).text
                score, slips = wrong if slips > 0 else page.check.low, slips - 1
            client.post(address, data={"step": step, "score-fluency": score, "set-fluency": "on"})
    kept, failed = (rater.pseudonym for rater in store.raters())
    ratings, notes = stored_ratings(store, True)
    assert [rating.participant for rating in ratings] == [kept] * 4
    assert notes == [f"{failed} is left out: failed 2 of 2 attention checks."]
    assert len(stored_ratings(store, False)[0]) == 8
    assert len(table(cli("study", "export", store.folder).stdout)) == 4
    paid = table(cli("study", "payments", store.folder).stdout)
    assert [row["failed_checks"] for row in paid] == ["1", "2"]
    assert "List 2 has 1 open place" in cli("study", "reopen", store.folder).stdout


@pytest.mark.parametrize(
    "header",
    [
        "Submission id,Participant id,Status,Completion code,Age",
        "submission_id,participant_id,status,completion_code,age",
    ],
)
def test_prolifics_export_is_matched(tmp_path, header):
    store, client = open_study(tmp_path / "s", raters=4)
    for name in ("good", "nocode", "timed", "twice", "absent", "gone"):
        finish(client, join(client, name))
    join(client, "half")
    roster.erase(store, store.by_participant("gone"))
    rows = {
        "GOOD,AWAITING REVIEW,CODE1": "agrees",
        "nocode,AWAITING_REVIEW,NOCODE": "finished, but entered another code or none",
        "timed,TIMED-OUT,": "finished, but timed out on Prolific",
        "twice,RETURNED,": "agrees",
        "twice,APPROVED,CODE1": "agrees",
        "half,AWAITING REVIEW,CODE1": "submitted without finishing",
        "stranger,APPROVED,CODE1": "submitted without joining",
        "quitter,RETURNED,": "agrees",
        "gone,APPROVED,CODE1": "erased, so the study cannot tell",
        "other,ON HOLD,": "regbench does not know this status",
    }
    lines = [header, *(f"s{number},{row},CONSENT_REVOKED" for number, row in enumerate(rows))]
    (export := tmp_path / "export.csv").write_text("\n".join(lines))
    result = cli("study", "match", store.folder, export)
    verdicts = [row["verdict"] for row in table(result.stdout)]
    assert verdicts == [*rows.values(), "finished, but not in the export"]
    assert "7 of 11" in result.stderr
    export.write_text("Participant id,Age\na,30\n")
    assert "line 1: has no column status" in cli("study", "match", store.folder, export).stderr


# What version 0.1.0 stored


@pytest.fixture
def old_studies(released, tmp_path):
    with tarfile.open(released / "3525690.tar.xz") as archive:
        members = [m for m in archive if m.name.startswith(("./studies", "./exports"))]
        archive.extractall(tmp_path, members, filter="data")
    return tmp_path / "studies/sample"


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        rows = [sql.execute(f"SELECT * FROM {t}").fetchall() for t in ("raters", "answers")]
        return sql.execute("PRAGMA user_version").fetchone()[0], rows


@pytest.mark.parametrize("name", ["webnlg", "gum", "grec-msr", "grec-neg"])
def test_a_released_study_is_upgraded_whole_or_not_at_all(old_studies, name, busy_port):
    folder = old_studies / name
    before, (version, rows) = files(folder), contents(folder / "ratings.sqlite")
    for command in ("progress", "payments", "export"):
        assert cli("study", command, folder).exit_code == 0
    told = cli("serve", folder, "--port", busy_port).stderr
    assert ("Warning" in told, "still the default" in told, "cannot listen" in told) == (True,) * 3
    with pytest.raises(KeyboardInterrupt), Database(folder / "ratings.sqlite").transaction(True):
        raise KeyboardInterrupt
    assert (version, files(folder)) == (1, before)

    assert create_app(StudyStore(folder)).config["COMPLETION_CODE"] == "V1CODE"
    assert contents(folder / "ratings.sqlite") == (2, rows)
    recorded = (old_studies / f"../../exports/{name}.csv").read_text()
    assert cli("study", "export", folder).stdout == recorded


def test_the_released_rater_who_stopped_halfway_can_finish(old_studies):
    store = StudyStore(old_studies / "webnlg")
    half, client = store.ratings(("working",)), create_app(store).test_client()
    address = client.get("/?PROLIFIC_PID=Scripted2").location
    assert "Text 3 of 8" in client.get(address).text
    finish(client, address, **{"score-grammar": 6, "score-clarity": 7})
    assert "V1CODE" in client.get(address).text
    whole = [rating for rating in store.ratings() if rating.participant == half[0].participant]
    assert set(half) < set(whole)
    assert len({(rating.item, rating.criterion) for rating in whole}) == len(whole) == 24


def test_a_study_of_a_later_version_is_refused(tmp_path):
    store, _ = open_study(tmp_path / "s")
    with closing(sqlite3.connect(store.path)) as sql:
        sql.execute("PRAGMA user_version = 3")
    assert "upgrade regbench" in cli("study", "progress", store.folder).stderr
    assert json.loads((store.folder / "study.json").read_text())["version"] == 2
