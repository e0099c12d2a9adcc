"""docs/tutorial.md as it stands, from the wheel, with the sample in place of the real WebNLG."""

import os
import re
import shlex
import subprocess
import sys
import zipfile

import yaml
from helpers import ROOT
from papers import faults_in_log, require_latex
from workflows import ENVIRONMENT, rows, warm

from regbench.pipeline.config.loading import merged

PAGE = (ROOT / "docs/tutorial.md").read_text()
# A block is a file if the text before it gives it a name, and otherwise it holds commands.
BLOCKS = re.findall(r"(?s)(?:Save it as `([\w.]+)`:\s+)?```\w+\n(.*?)```", PAGE)


def unpacked_wheel(folder):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(*folder.glob("*.whl")) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def on_the_sample(config, sample):
    webnlg = {"path": str(sample / "webnlg"), "entities": str(sample / "webnlg-entities")}
    changes = {"roles": "rule", "corpora": {"webnlg": webnlg}}
    return yaml.safe_dump(merged(yaml.safe_load(config), changes))


def test_the_tutorial_leads_from_the_wheel_to_ones_own_row_in_a_paper(tmp_path):
    require_latex()
    site, folder = unpacked_wheel(tmp_path), tmp_path / "my-experiment"
    workflow = site / "regbench/_workflow/workflow"
    folder.mkdir()
    alias = f'regbench() {{ {shlex.quote(sys.executable)} -m regbench "$@"; }}'
    output = ""
    for name, text in BLOCKS:
        if name:
            is_config = name == "config.yaml"
            content = on_the_sample(text, workflow / "sample") if is_config else text
            (folder / name).write_text(content)
            continue
        done = subprocess.run(
            ["sh", "-ec", f"exec 2>&1 <{os.devnull}; {alias}\n{text}"],
            cwd=folder,
            env=ENVIRONMENT | warm({"PYTHONPATH": str(site)}),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-4000:]
        output += done.stdout

    assert str(workflow) in output
    table = rows(folder / "results/tables/table2.csv")
    scores = {row["system"]: float(row["value"]) for row in table if row["metric"] == "accuracy"}
    assert list(scores) == ["rreg-s", "rreg-l", "ml-l", "commonest"]
    row = rf"(?m)^\W*Commonest\D*{scores['commonest']:.2f}"
    assert len(re.findall(row, output)) >= 2  # as the run ends, and in the Markdown table
    assert re.search(row, (folder / "results/tables/table2.tex").read_text())
    assert faults_in_log(folder / "paper.log") == []
    assert (folder / "paper.pdf").exists()
