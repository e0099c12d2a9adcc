"""docs/tutorial.md as it stands, from the wheel, with the sample in place of the real WebNLG."""

import re
import subprocess
import sys
import zipfile

import yaml
from helpers import ROOT
from manual_pages import follow, on_the_sample, texts
from papers import faults_in_log, require_latex
from workflows import rows, run

from regbench.pipeline.config.loading import merged

BASELINES = ["rreg-s", "ml-l"]


def unpacked_wheel(folder):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(*folder.glob("*.whl")) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_the_tutorial_leads_from_the_wheel_to_ones_own_row_in_a_paper(tmp_path):
    require_latex()
    site, folder = unpacked_wheel(tmp_path), tmp_path / "my-experiment"
    workflow = site / "regbench/_workflow/workflow"
    folder.mkdir()

    def configured(config, systems=(*BASELINES, "commonest")):
        changes = {"stored_runs": str(tmp_path / "stored")}
        changes["corpora"] = {"webnlg": {"systems": list(systems)}}
        return merged(on_the_sample(config, workflow / "sample"), changes)

    (maker := tmp_path / "maker").mkdir()
    (maker / "config.yaml").write_text(yaml.safe_dump(configured("only: webnlg", BASELINES)))
    run(maker, "store")
    output = follow("tutorial.md", folder, configured, PYTHONPATH=str(site))

    assert str(workflow) in output
    table = rows(folder / "results/tables/table2.csv")
    scores = {row["system"]: float(row["value"]) for row in table if row["metric"] == "accuracy"}
    assert list(scores) == [*BASELINES, "commonest"]
    assert [model.name for model in folder.glob("results/webnlg/models/*")] == ["commonest"]
    assert output.index("split:dev") < output.index("split:test")
    row = rf"(?m)^\W*Commonest\D*{scores['commonest']:.2f}"
    assert len(re.findall(row, output)) >= 2  # as the run ends, and in the Markdown table
    assert re.search(row, (folder / "results/tables/table2.tex").read_text())
    assert faults_in_log(folder / "paper.log") == []
    assert (folder / "paper.pdf").exists()


def test_the_tutorial_has_every_stored_row():
    stored = {file.name.partition(".")[0] for file in ROOT.glob("baselines/webnlg/*.xz")}
    (config,) = map(yaml.safe_load, texts("tutorial.md", "yaml"))
    assert {*stored, "commonest"} == set(config["corpora"]["webnlg"]["systems"])
