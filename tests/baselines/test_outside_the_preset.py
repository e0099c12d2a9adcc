"""LitBank's default split, whose stored runs the preset `stored` does not read.

Its systems are those of the folds, so only its data and settings are left to check.
"""

from contextlib import chdir

from helpers import ROOT
from workflows import run

from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.storage.stored_runs import SUFFIX

BASELINES = ROOT / "baselines"


def test_the_preset_reads_every_other_folder_of_runs():
    project = Project(load_config(ROOT, [], {"preset": "stored"}, as_module=True))
    read = {
        project.stored.file(part, "any").parent
        for corpus in project.available
        for part in [*project.trained_on(corpus), *project.borrowed(corpus)]
    }
    folders = {file.parent for file in BASELINES.rglob(f"*{SUFFIX}")}
    of_runs = {f for f in folders if f.parent.name not in ("chains", "transfer")}
    assert of_runs - read == {BASELINES / "litbank"}


def test_litbank_has_the_recorded_data_and_settings(data, tmp_path):
    names = [file.name.removesuffix(SUFFIX) for file in BASELINES.glob(f"litbank/*{SUFFIX}")]
    run(tmp_path, "results/litbank/digests.json", REGBENCH_MIRROR=str(data))
    with chdir(tmp_path):
        stored = Project(load_config(ROOT, [], {"baselines": "stored"}, as_module=True)).stored
        assert names
        assert stored.digests("litbank")
        stale = {name: cause for name in names if (cause := stored.why_not("litbank", name))}
    targets = " ".join(f"results/litbank/store/{name}.txt" for name in stale)
    assert not stale, f"to refresh them: regbench run {targets}"
