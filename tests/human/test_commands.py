"""The researcher's commands, and the stored files under them."""

import csv
import json
import re
import shutil
import socket
import sqlite3
import tarfile
from contextlib import closing

import pytest
from helpers import cli
from studies import design, finish, go_away, join, new_study, open_study

from regbench.benchmark.generated import generated_study
from regbench.human.analysis.exclusions import apply_exclusions
from regbench.human.analysis.sources import gather, stored_ratings
from regbench.human.server.app import create_app
from regbench.human.storage.database import VERSION, Database
from regbench.human.storage.erasure import erase_participant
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


@pytest.mark.parametrize("file", ["ratings.sqlite", PILOT_FILE])
def test_an_erased_rater_can_join_neither_the_study_nor_a_new_pilot(tmp_path, file):
    store = new_study(tmp_path / "s")
    StudyStore(store.folder, file).join("somebody", {}, 60)
    cli("study", "erase", store.folder, "Somebody", "--yes")
    cli("study", "clear-pilot", store.folder, "--yes")
    for part in (store, store.other()):
        client = create_app(part).test_client()
        assert (join(client, "somebody"), bool(join(client, "another"))) == (None, True)


def test_no_note_for_a_table_names_a_rater(tmp_path):
    store, client = open_study(tmp_path / "s", raters=2)
    for name, score in (("flat", 4), ("unwanted", None), ("good", None)):
        finish(client, join(client, name), score)
    cli("study", "exclude", store.folder, "unwanted", "--reason", "used a translator")
    rows = [
        f"{name},{item.text},{item.system},fluency,4"
        for name, item in zip(["WORKER", "worker"], store.study.items, strict=False)
    ]
    (file := tmp_path / "more.csv").write_text(
        "\n".join(["participant,item,system,criterion,score", *rows])
    )
    _, _, ratings, notes = gather(store.folder, design(ratings=[str(file)]))
    told = " ".join(notes + apply_exclusions(ratings, "likert")[1])
    assert "the researcher excluded: used a translator (1)." in told
    assert "Excluded 2 of 3 raters: scores with a standard deviation below 0.5 (2)." in told
    assert not re.search("r[0-9a-f]{10}|worker", told.lower())


@pytest.mark.parametrize("preset", ["", "sample"])
def test_erasing_reaches_every_copy_of_the_results(tmp_path, monkeypatch, preset):
    store, results = new_study(tmp_path / "work/studies" / preset / "s"), tmp_path / "work/results"
    gone, other = (store.join(name, {}, 60) for name in ("5e9f1a2b3c4d5e6f70819200", "b"))
    places = ["tables/table5.tex", "outdated/report.html", "outdated/2026-01-02/1/tables/t.md"]
    copies = [results / folder / place for folder in {"", preset} for place in places]
    for copy in copies:
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(f"{gone.pseudonym}: {gone.participant}. {other.pseudonym}: r0123456789.")
    monkeypatch.chdir(tmp_path / "work" if preset else tmp_path)
    told = cli("study", "erase", store.folder, gone.participant, "--yes").stdout
    assert told.count("is overwritten in") == len(copies)
    # This one was erased by a release that left the results alone.
    assert cli("study", "erase", store.folder, "r0123456789", "--yes").exit_code == 0
    left = f"erasedxxxxx: erased{'x' * 18}. {other.pseudonym}: erasedxxxxx."
    assert {copy.read_text() for copy in copies} == {left}


def test_the_lists_for_prolific_hold_its_raters_who_finished(tmp_path):
    store, client = open_study(tmp_path / "s", raters=2)
    typed = "5e9f1a2b3c4d5e6f70819200"
    for name in (typed.upper(), "linked", "colleague"):
        finish(client, join(client, name))
    join(client, "half")
    for name in ("linked", "half"):
        client.get(f"/?PROLIFIC_PID={name}&STUDY_ID=s&SESSION_ID=t")
    cli("study", "exclude", store.folder, "linked", "--reason", "too quick")
    approval = cli("study", "payments", store.folder, "--approve")
    assert approval.stdout == f"{typed}\nlinked\n"
    assert "linked is listed, though excluded: too quick" in approval.stderr
    assert "colleague did not come from Prolific" in approval.stderr
    bonus = cli("study", "payments", store.folder, "--bonus", "1,5")
    assert (bonus.stdout, "come to 3.00" in bonus.stderr) == (f"{typed},1.50\nlinked,1.50\n", True)
    for amount in ("0", "-1", "nan", "1,000", "0.005", "", "1e3"):
        refused = cli("study", "payments", store.folder, "--bonus", amount)
        assert (refused.exit_code, refused.stdout) == (1, ""), amount


def test_a_failed_command_changes_nothing(tmp_path, busy_port, monkeypatch):
    monkeypatch.chdir(tmp_path)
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
        ["study", "erase", folder, "r0123456789", "--yes"],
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
    kept = store.raters()[0].pseudonym
    ratings, notes = stored_ratings(store, True)
    assert [rating.participant for rating in ratings] == [kept] * 4
    assert notes == ["Raters who are left out as inattentive: failed 2 of 2 attention checks (1)."]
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
    erase_participant(store, "gone")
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


# What the releases stored


def unpack(path, folder):
    with tarfile.open(path) as archive:
        members = [
            m for m in archive if m.name.removeprefix("./").startswith(("studies", "exports"))
        ]
        archive.extractall(folder, members, filter="data")
    return folder / "studies/sample"


@pytest.fixture(scope="module")
def first_release(released, tmp_path_factory):
    return unpack(released / "3525690.tar.xz", tmp_path_factory.mktemp("released")).parents[1]


@pytest.fixture
def old_studies(first_release, tmp_path):
    return shutil.copytree(first_release, tmp_path / "copy") / "studies/sample"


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

    assert create_app(StudyStore(folder)).config["SETTINGS"][:2] == ("V1CODE", False)
    assert contents(folder / "ratings.sqlite") == (VERSION, rows)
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


def test_every_study_of_the_second_release_serves_and_exports(released, tmp_path):
    folders = {
        folder.name: folder for folder in unpack(released / "3df0abf.tar.xz", tmp_path).iterdir()
    }
    made_up = {}
    for name, folder in folders.items():
        rows = contents(folder / "ratings.sqlite")[1]
        made_up[name] = create_app(StudyStore(folder)).config["SETTINGS"].code_is_made_up
        assert contents(folder / "ratings.sqlite") == (VERSION, rows)
        assert (
            cli("study", "export", folder).stdout == (tmp_path / f"exports/{name}.csv").read_text()
        )
    assert {name for name in folders if not made_up[name]} == {
        "crowd",
        "grec-msr-reading",
        "webnlg",
    }

    kept, _ = apply_exclusions(StudyStore(folders["mag10"]).ratings(), "magnitude")
    assert max(rating.score for rating in kept) == 110
    included_again = create_app(StudyStore(folders["crowd"])).test_client()
    assert "away" not in included_again.get("/?PROLIFIC_PID=exme", follow_redirects=True).text


def test_a_released_reading_study_keeps_its_wording_once_it_is_served(released, tmp_path):
    store = StudyStore(unpack(released / "3df0abf.tar.xz", tmp_path) / "rd2")
    asked = (file := store.folder / "questions.csv").read_bytes()
    for told in ("kept no wording", "question: In winter, what are its paths like?"):
        file.write_bytes(asked.replace(b"In winter, what", b"What"))
        assert told in cli("serve", store.folder, "--port", 0).stderr
        file.write_bytes(asked)
        create_app(store)


def test_a_study_of_a_later_version_is_refused(tmp_path):
    store, _ = open_study(tmp_path / "s")
    with closing(sqlite3.connect(store.path)) as sql:
        sql.execute(f"PRAGMA user_version = {VERSION + 1}")
    assert "upgrade regbench" in cli("study", "progress", store.folder).stderr
    assert json.loads((store.folder / "study.json").read_text())["version"] == 2
