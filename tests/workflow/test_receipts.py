"""No figure passes for current unless its files are of today's data, settings and code."""

import json
import os
import re
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest
from helpers import cli
from tiny_project import PLUGIN, TABLE, accuracy, line, set_up
from workflows import logs, run, snapshot

from regbench import read_dataset
from regbench.pipeline import locks

pytestmark = pytest.mark.xdist_group("receipts")
HE = {"echo": {"word": "He"}}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    set_up(folder)
    run(folder, TABLE)
    assert accuracy(folder) == 50
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "work")


def rerun(folder):
    before = logs(folder)
    run(folder, TABLE)
    return {job for job, time in logs(folder).items() if before.get(job) != time}


def write_fix(folder, part, number):
    """Its document's first reference becomes "She" too."""
    fix = folder / f"fixes/mine/{part}/pronoun.yaml"
    fix.parent.mkdir(parents=True)
    fix.write_text(
        f'file: all.jsonl\nfind: \'"text": "Ada Venn{number}"\'\nreplace: \'"text": "She"\''
    )
    return fix


def test_a_restored_backup(folder):
    shutil.copytree(folder / "results", folder / "backup")
    set_up(folder, systems=HE)
    run(folder, TABLE)
    shutil.rmtree(folder / "results")
    (folder / "backup").rename(folder / "results")
    run(folder, TABLE)
    assert accuracy(folder) == 0


def test_a_dry_run_changes_nothing_and_a_copy_after_it_reruns(folder, tmp_path):
    set_up(folder, systems=HE)
    before = snapshot(folder / "results")
    assert "train_echo" in run(folder, "--dry-run")
    assert snapshot(folder / "results") == before
    copy = shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns(".snakemake"))
    for path in copy.rglob("*"):  # all of one age, so that no time gives the change away
        os.utime(path, (1.7e9, 1.7e9))
    run(copy, TABLE)
    assert accuracy(copy) == 0


def test_an_edited_prediction_is_made_again_with_a_note_and_kept(folder):
    file = folder / "results/mine/predictions/test/echo.tsv"
    file.write_text(file.read_text().replace("She", "He"))
    assert "echo.tsv was changed after it was made" in run(folder, TABLE)
    assert accuracy(folder) == 50
    assert "He" in (folder / "results/outdated/mine/predictions/test/echo.tsv").read_text()


@pytest.mark.parametrize(
    "name", ["tables/mine.md", "mine/scores/test/echo.json", "receipts/mine/compare/test.json"]
)
def test_an_emptied_file_is_made_again(folder, name):
    file = folder / "results" / name
    before = file.read_bytes()
    file.write_bytes(b"")
    run(folder, TABLE)
    time = rb'"processor_seconds": [\d.]+'
    assert re.sub(time, b"", file.read_bytes()) == re.sub(time, b"", before)


def test_a_fix_follows_its_document_into_another_split_and_score_misses_it(folder, monkeypatch):
    documents = read_dataset(folder / "results/mine/dataset/test.parquet")
    monkeypatch.chdir(folder)

    def score():
        return cli("score", "results/mine/predictions/test/echo.tsv", "--corpus", "mine")

    assert "outdated" not in score().output
    fix = write_fix(folder, "train", documents[0].id.removeprefix("d"))
    assert "since the fix fixes/mine/train/pronoun.yaml is new" in score().stderr
    run(folder, TABLE)
    assert accuracy(folder) == 62.5
    assert "outdated" not in score().output
    set_up(folder, corpus={"split": {"seed": 2}})
    assert "since its setting split has changed" in score().stderr
    fix.unlink()
    assert "pronoun.yaml is gone" in score().stderr
    assert "dataset:outdated" in score().stdout


def test_a_plugins_comment_reruns_nothing_and_its_data_file_retrains_it(folder):
    with (folder / "echo.py").open("a") as plugin:
        plugin.write("# A comment.\n")
    (folder / "corpus/all.jsonl").touch()
    assert rerun(folder) == set()
    (folder / "word.txt").write_text("He\n")
    os.utime(folder / "word.txt", (1e9, 1e9))
    assert "mine/train/echo" in rerun(folder)
    assert accuracy(folder) == 0


def test_what_the_config_no_longer_has_is_set_aside_or_marked(folder):
    other = {"format": "jsonl", "path": "corpus", "split": {}, "systems": ["only-name"]}
    set_up(folder, seeds=[1, 2], corpora={"other": other})
    run(folder, TABLE, "results/tables/other.csv")
    (folder / "results/tables/my-notes.md").write_text("Not of the workflow.")
    set_up(folder, corpora={"other": other | {"enabled": False}})
    assert "were moved to results/outdated/" in run(folder, TABLE)

    results = folder / "results"
    for name in (
        "tables/other.md",
        "other/comparison/test.json",
        "mine/scores/test/echo.seed-2.json",
    ):
        assert ((results / name).exists(), (results / "outdated" / name).exists()) == (False, True)
    assert "models/echo.seed-2" in (results / "mine/OUTDATED.txt").read_text()
    assert "dataset/test.parquet" in (results / "other/OUTDATED.txt").read_text()
    assert (results / "tables/my-notes.md").exists()

    set_up(folder, seeds=[1, 2])
    assert "mine/train/echo.seed-2" not in rerun(folder)
    assert not (results / "mine/OUTDATED.txt").exists()


def test_a_table_that_was_not_asked_for_does_not_outlive_its_data(folder):
    set_up(folder, systems=HE)
    run(folder, "results/mine/dataset/test.parquet")  # for which there is nothing to be done
    assert not (folder / TABLE).exists()


def test_a_run_that_stops_halfway_leaves_no_table_of_the_old_settings(folder):
    set_up(folder, systems=HE)
    run(folder, TABLE, "--until", "predict_echo")
    assert not (folder / TABLE).exists()


def test_a_run_during_which_the_code_changes_fails_with_the_cause(folder):
    edit = """Path("echo.py").write_text(Path("echo.py").read_text() + "SIZE = 2")"""
    (folder / "echo.py").write_text(PLUGIN.replace("return {", f"{edit}\n        return {{"))
    output = run(folder, TABLE, succeeds=False)
    assert output.splitlines()[-1].startswith("Error: the code or the data changed during the run")
    assert not (folder / TABLE).exists()


def test_a_linked_plugins_helper_and_a_path_with_braces(folder):
    (folder / "lib").mkdir()
    (folder / "echo.py").rename(folder / "lib/echo.py")
    (folder / "echo.py").symlink_to("lib/echo.py")
    (folder / "lib/echo.py").write_text(f"import helper\n{PLUGIN}")
    (folder / "lib/helper.py").write_text("")
    shutil.copytree(folder / "corpus", folder / "my {v2}")
    set_up(folder, corpus={"path": "my {v2}"})
    run(folder, TABLE)
    (folder / "lib/helper.py").write_text("SIZE = 2")
    (folder / "my {v2}/all.jsonl").write_text("".join(map(line, range(10))))
    assert {"mine/train/echo", "mine/read/test"} <= rerun(folder)


def test_results_without_receipts_are_rebuilt_and_kept(folder):
    shutil.rmtree(folder / "results/receipts")
    (folder / TABLE).write_text("old figures")
    assert rerun(folder) == set(logs(folder))
    assert accuracy(folder) == 50
    assert (folder / "results/outdated/tables/mine.csv").read_text() == "old figures"


def test_a_new_library_reruns_what_used_it_and_provenance_says_what_made_what(folder, tmp_path):
    for name in ("sacrebleu", "matplotlib", "torch"):
        (info := tmp_path / f"site/{name}-99.0.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 99.0\n")
    path = str(tmp_path / "site")
    before = logs(folder)
    output = run(folder, "results/provenance.json", PYTHONPATH=path)
    note = f"sacrebleu was {version('sacrebleu')} and is now 99.0, so these jobs are due"
    assert note in output.partition("Jobs to run")[0]
    again = {job for job, time in before.items() if logs(folder)[job] != time}
    assert again == {"mine/score/test/echo", "mine/compare/test", "tables/mine"}
    made = json.loads((folder / "results/provenance.json").read_text())["results"]
    assert made["results/mine/scores/test/echo.json"]["libraries"]["sacrebleu"] == "99.0"
    assert made["results/plots"]["libraries"]["matplotlib"] == "99.0"
    assert "99.0" not in made["results/mine/models/echo"]["libraries"].values()
    assert made["results/mine/models/echo"]["device"].startswith("cpu: ")


def test_a_module_that_a_plugin_loads_from_anywhere_retrains_it(folder, tmp_path):
    (tmp_path / "far").mkdir()
    (tmp_path / "far/helper.py").write_text("import inner\nWORD = inner.WORD")
    (tmp_path / "far/inner.py").write_text("WORD = 'She'")
    (tmp_path / "late.py").write_text("ENDING = ''")
    loads = f"import runpy, sys; sys.path.append({str(tmp_path / 'far')!r}); import helper\n"
    word = "word = helper.WORD + runpy.run_path('../late.py')['ENDING']\n        return {"
    (folder / "echo.py").write_text(loads + PLUGIN.replace("return {", word))
    predictions = "results/mine/predictions/test/echo.tsv"
    run(folder, predictions)
    (tmp_path / "far/inner.py").write_text("WORD = 'She'  # A comment.")
    (tmp_path / "late.py").write_text("ENDING = 'x'")
    planned = run(folder, predictions, "--dry-run")
    assert ("train_echo" in planned, "predict_echo" in planned) == (False, True)
    (tmp_path / "far/inner.py").write_text("WORD = 'Her'  # A comment.")
    assert "train_echo" in run(folder, predictions, "--verbose")
    assert "\tHerx" in (folder / predictions).read_text()


@pytest.mark.parametrize("name", ["mine/export/own.tsv", "mine/predictions/test/own.tsv"])
def test_an_input_where_the_workflow_writes_is_refused_and_stays(folder, name):
    (file := folder / "results" / name).parent.mkdir(exist_ok=True)
    file.write_text("id\tprediction\n")
    set_up(folder, corpus={"predictions": {"own": f"results/{name}"}})
    output = run(folder, TABLE, succeeds=False)
    assert f"Error: results/{name}: the config names it in corpora.mine.predictions.own" in output
    assert file.exists()


def test_a_second_run_is_refused_in_one_line(folder, monkeypatch):
    monkeypatch.chdir(folder)
    with locks.hold(Path("results")):
        last = run(folder, TABLE, succeeds=False).splitlines()[-1]
    assert last.startswith("Error: results: another run")


def test_a_home_in_which_nothing_can_be_made(folder):
    output = run(folder, TABLE, HOME=str(folder / "word.txt"), XDG_CACHE_HOME="", cold=True)
    assert "The results are in results/." in output


def test_an_outdated_file_from_the_future_is_not_kept_in_silence(folder):
    set_up(folder, systems=HE)
    os.utime(folder / "results/mine/models/echo", (4e9, 4e9))
    assert "is dated in the future" in run(folder, TABLE, succeeds=False)
