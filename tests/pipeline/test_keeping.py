"""A run destroys only what it wrote. These tests play Snakemake's part, which is to delete."""

import os
from pathlib import Path

import pytest
from helpers import ROOT

from regbench import InputError
from regbench.jobs.data import fetch
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.receipts.keeping import LOG_HEADING, Keeper
from regbench.pipeline.receipts.libraries import library_versions
from regbench.pipeline.receipts.outdated import set_aside
from regbench.pipeline.run import Run
from regbench.storage.files import remove
from regbench.storage.receipts import Receipt

RESULTS = Path("results")
OUTPUTS = [RESULTS / "plots", RESULTS / "tables/t.md"]
LOG, RECEIPT = RESULTS / "logs/report.log", RESULTS / "receipts/report.json"
BENCHMARK = RESULTS / "benchmarks/report.tsv"


def write(path, text, mode="w"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with open(path, mode) as file:
        file.write(text)


def run_job(job="tables.report"):
    keeper = Keeper(RESULTS, Digests())
    for path in (*OUTPUTS, RECEIPT, BENCHMARK, LOG):
        keeper.clear_the_way(path)
        remove(path)
    for name in ("plots/a.svg", "plots/.snakemake_timestamp", "tables/t.md"):
        write(RESULTS / name, "ours")
    write(LOG, f"{LOG_HEADING} report.\n")
    write(BENCHMARK, "s\th:m:s\tmax_rss\n1\t0:00:01\t5\n")
    Receipt(
        rule_name="report",
        wildcards={},
        settings={},
        code="",
        inputs={},
        job=job,
        outputs={str(path): Digests().path(path) for path in OUTPUTS},
        logs={str(LOG): Digests().path(LOG)},
    ).save(RECEIPT)


def holding(text):
    return sorted(str(p) for p in RESULTS.rglob("*") if p.is_file() and text in p.read_text())


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_its_own_files_are_replaced_without_a_copy():
    run_job()
    run_job()
    assert not (RESULTS / "outdated").exists()


@pytest.mark.parametrize("has_run", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        *("plots/thesis.txt", "plots/a.svg", "plots/.notes", "plots/.git/HEAD", "plots/new/x.txt"),
        *("tables/t.md", "logs/report.log", "benchmarks/report.tsv", "receipts/report.json"),
    ],
)
def test_what_a_user_adds_is_kept_with_a_note(name, has_run):
    if has_run:
        run_job()
    write(RESULTS / name, "of the user", "a")
    run_job()
    assert holding("of the user") == [f"results/outdated/{name}"]
    assert "It is kept as results/outdated/" in (RESULTS / "outdated/NOTES.txt").read_text()


def test_no_copy_in_outdated_is_ever_replaced():
    for number in range(3):
        run_job()
        write(RESULTS / "plots/figure.txt", f"figure {number}")
        write(RESULTS / "tables/t.md", f"edit {number}")
        set_aside(RESULTS, lambda path, receipt: False)
    assert (len(holding("figure ")), len(holding("edit "))) == (3, 3)
    assert holding("edit 1") == ["results/outdated/tables/t.2.md"]


def test_an_input_of_the_config_is_never_set_aside():
    run_job()
    write(RESULTS / "plots/own.tsv", "predictions")
    assert set_aside(RESULTS, lambda path, receipt: False, [RESULTS / "plots/own.tsv"]) == []
    assert holding("predictions") == ["results/plots/own.tsv"]


def test_a_users_file_with_the_name_of_the_mark_is_kept():
    run_job("systems.train")
    write(RESULTS / "tables/OUTDATED.txt", "my list")
    write(RESULTS / "thesis/OUTDATED.txt", "my other list")
    for _ in range(2):
        set_aside(RESULTS, lambda path, receipt: False)
    assert holding("my list") == ["results/outdated/tables/OUTDATED.txt"]
    assert holding("my other list") == ["results/thesis/OUTDATED.txt"]
    assert not (RESULTS / "outdated/tables/OUTDATED.2.txt").exists()


def test_a_download_replaces_nothing_of_the_users(data):
    write(RESULTS / "downloads/webnlg-entities/mine.json", "my entities")
    fetch.run("webnlg-entities", str(data), RESULTS / "downloads/webnlg-entities")
    assert holding("my entities") == ["results/outdated/downloads/webnlg-entities/mine.json"]


def test_a_read_only_results_folder_is_refused(monkeypatch):
    run = Run(Project(load_config(ROOT, [], {})), Digests())
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root can write anywhere
    with pytest.raises(InputError, match=r"^results: is read-only"):
        run.check_writable()


def test_a_result_depends_on_the_libraries_that_compute_and_not_on_those_that_store():
    versions = library_versions(["torch", "sklearn", "json", "msgspec", "snakemake", "absent"])
    assert list(versions) == ["numpy", "scikit-learn", "scipy", "torch"]
    assert "torch" in library_versions(["transformers"])
