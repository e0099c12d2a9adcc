"""From predictions to the human tables, with raters in a real browser."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
from contextlib import contextmanager

import pytest
from helpers import ROOT, cli
from studies import join, read, served
from workflows import logs, rows, run

from regbench.human.server.app import create_app
from regbench.human.storage.folder import freeze
from regbench.human.storage.study_store import StudyStore

pytestmark = pytest.mark.xdist_group("sample")
TABLES = {
    "webnlg": "table5",
    "gum": "table6",
    "grec-msr": "grec-msr-human",
    "grec-neg": "grec-neg-human",
}


@contextmanager
def serving(folder, *arguments):
    command = [sys.executable, "-m", "regbench", "serve", *arguments, "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.kill()


def rate_by_keyboard(page, address, name):
    """Gives the first criterion a fixed answer, and the others a higher one."""
    pictures = os.environ.get("REGBENCH_SCREENSHOTS")

    def go_on(button):
        for width in (1280, 360):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            if pictures:
                file = f"{pictures}/{name}-{width}-{page.title()[:6]}.png"
                page.screenshot(path=file, full_page=True)
        with page.expect_navigation():
            page.get_by_role("button", name=button).press("Enter")

    page.goto(f"{address}?PROLIFIC_PID={name}&STUDY_ID=s&SESSION_ID=t")
    go_on("I agree")
    go_on("Start")
    while page.title() != "Thank you":
        for number in range(page.locator("fieldset").count()):
            kind = page.locator("fieldset input").first.get_attribute("type")
            page.keyboard.press("Tab")
            if kind is None:
                page.keyboard.type("90" if number else "60,5")
            for _ in range(5 if number else 2) if kind else ():
                page.keyboard.press("ArrowRight")
            if kind == "range":
                page.keyboard.press("Tab")  # past the box, which moving the slider has ticked
        go_on(re.compile("Next|Finish"))
    assert "CODE1" in page.inner_text("main")


def rate_alike(store, name):
    """Gives the answers of `rate_by_keyboard` on the 7-point scale, without a browser."""
    client = create_app(store).test_client()
    address, scores = join(client, name), {"fluency": 3, "grammar": 6, "clarity": 6}
    for step in range(1, len(store.pages(store.by_participant(name))) + 1):
        client.post(address, data={"step": step, **{f"score-{c}": n for c, n in scores.items()}})


def test_without_ratings_the_tables_say_how_to_get_some(sample):
    assert (
        "regbench study create webnlg" in (sample / "results/sample/tables/table5.md").read_text()
    )
    found = rows(sample / "results/sample/tables/table6.csv")
    assert len(found) == 18
    assert all(row["published"] and not row["value"] for row in found)


def test_answers_in_each_design_reach_their_table(sample, browser, tmp_path):
    folder = shutil.copytree(sample, tmp_path / "copy", symlinks=True)
    drafts = {study: f"results/sample/studies/{study}.json" for study in TABLES}
    run(folder, *drafts.values(), "--config", "preset=sample")
    faults = []
    with browser.new_page() as page:
        page.on("console", lambda message: faults.append(message.text))
        for study, draft in drafts.items():
            freeze(folder / draft, home := folder / "studies/sample" / study)
            with served(StudyStore(home)) as address:
                rate_by_keyboard(page, address, study)
    assert faults == []
    rate_alike(StudyStore(folder / "studies/sample/webnlg"), "second")

    before = logs(folder)
    run(folder, "--config", "preset=sample")
    reran = {job for job, time in logs(folder).items() if before.get(job) != time}
    assert reran - {"report", "provenance"} == {f"tables/{table}" for table in TABLES.values()}

    def values(table, metric):
        found = rows(folder / f"results/sample/tables/{table}.csv")
        return {float(row["value"]) for row in found if row["metric"] == metric and row["value"]}

    assert (values("table5", "fluency"), values("table5", "clarity")) == ({3}, {6})
    assert (values("table6", "fluency"), values("table6", "clarity")) == ({60.5}, {90})
    assert values("grec-msr-human", "clarity") == {3.2}
    assert {abs(value) for value in values("grec-neg-human", "fluency")} <= {0, 0.5}
    assert (
        "2 usable raters of 3 planned" in (folder / "results/sample/tables/table5.md").read_text()
    )

    report = (folder / "results/sample/report.html").read_text()
    assert ("2 usable raters" in report, "waiting for ratings" in report) == (True, True)  # WSJ's
    assert "It needs ATT+Meta, ProfileREG too." in re.sub("<[^>]*>", "", report)

    frozen = {path: path.read_bytes() for path in (folder / "studies").rglob("*.*")}
    (folder / "config.yaml").write_text("corpora: {webnlg: {settings: {ml-l: {depth: 1}}}}")
    run(folder, "results/sample/tables/table5.md", "--config", "preset=sample")
    text = (folder / "results/sample/tables/table5.md").read_text()
    assert ("ML-L (changed)" in text, "RREG-S (changed)" in text) == (True, False)
    run(folder, "--delete-all-output", "--config", "preset=sample")
    assert {path: path.read_bytes() for path in frozen} == frozen


def write_questions(file):
    drafted = list(csv.reader(file.read_text(encoding="utf-8-sig").splitlines()))
    filled = [row if row[2] else [*row[:2], "Which?", *"abcde", *row[8:]] for row in drafted]
    with file.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(filled)


def read_all(store, name):
    """A reader who takes 1,200 ms for a sentence of base-rand, and 700 ms for any other."""
    client = create_app(store).test_client()
    address = join(client, name)
    for step, page in enumerate(store.pages(store.by_participant(name)), 1):
        read(client, address, step, 1200 if page.item.system == "base-rand" else 700)
    assert "C1A2B3" in client.get(address).text


def test_the_docs_commands_lead_from_the_sample_to_the_reading_table(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(folder := shutil.copytree(sample, tmp_path / "copy", symlinks=True))
    steps = (ROOT / "docs/guides/study.md").read_text().split("\n## ")[1]
    study = folder / "studies/sample/grec-msr-reading"
    for line in re.findall(r"(?m)^regbench (.*)", steps):
        command = shlex.split(line.replace("my-study", study.name))
        if command[0] == "serve":
            with serving(folder, *command[1:]) as address:
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(f"{address}?PROLIFIC_PID=a") as page:
                    assert b"Only scripts take part." in page.read()
                for name in () if "--pilot" in command else "abc":
                    read_all(StudyStore(study), name)
            continue
        result = cli(*command, *(["--preset", "sample"] if "create" in command else []), stdin="y")
        assert result.exit_code == 0, result.output
        if "create" in command:
            (study / "consent.txt").write_text("Only scripts take part.")
            write_questions(study / "questions.csv")

    table = folder / "results/sample/tables/grec-msr-reading.csv"
    times = {r["system"]: float(r["value"]) for r in rows(table) if r["metric"] == "sentence_time"}
    assert times == {"human": 700, "icsi-crf": 700, "base-rand": 1200}
    assert {(row["corpus"], row["published"]) for row in rows(table)} == {("grec-msr (sample)", "")}
    text = table.with_suffix(".md").read_text()
    assert ("Sample output" in text, "3 usable raters of 3 planned" in text) == (True, True)
    assert re.search(r"\| CRA +\|", text)
