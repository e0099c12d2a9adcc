"""Which jobs ask for a GPU, and what becomes of one that cannot be used."""

import json
import os
import re
import shlex

import pytest
import torch
from workflows import run

from regbench.errors import InputError
from regbench.jobs.systems.runtime import runtime
from regbench.pipeline import machine
from regbench.systems.neural.device import prepare
from regbench.systems.registry import SYSTEMS

MODEL = "results/sample/webnlg/models/att-copy"


def planned(folder, *options):
    """The resources of the job that trains a network, and what it is told about the GPU."""
    output = run(folder, MODEL, "-n", "-p", *options, "--config", "preset=sample")
    job = output.partition("rule train_att_copy:")[2]
    call = json.loads(shlex.split(re.search("Shell command: (.*)", job)[1])[3])
    return re.search("resources: (.*)", job)[1], call["options"]["gpu"]


def test_only_neural_jobs_ask_for_a_gpu(tmp_path):
    output = run(tmp_path, "--dry-run", "--profile", "workflow/profiles/gpu")
    jobs = re.findall(r"rule (\w+):\n(?:    .*\n)*?    resources: (.*)", output)
    networks = [name for name, entry in SYSTEMS.items() if entry.env == "neural"]
    assert {rule for rule, asked in jobs if "gpu=1" in asked} == {
        f"{step}_{name.replace('-', '_')}" for step in ("train", "predict") for name in networks
    }


def test_jobs_on_one_machine_are_no_cluster(tmp_path):
    assert planned(tmp_path, "--cores", "2", "--jobs", "2")[1] == "auto"


def test_the_users_config_leaves_the_profiles_in_place(tmp_path):
    assert planned(tmp_path, "--profile", "workflow/profiles/gpu")[1] is True


@pytest.mark.parametrize(
    ("profile", "asks"),
    [
        ("", True),
        ("set-resources: {train_att_copy: {gres: 'gpu:a100:1'}}", False),
        ("default-resources: {slurm_extra: \"'--gres=gpu:1'\"}", False),
        ("set-resources: {train_att_copy: {gres: 'scratch:10G'}}", True),
    ],
)
def test_a_cluster_is_asked_for_the_gpu_once(tmp_path, profile, asks):
    (tmp_path / "cluster").mkdir()
    (tmp_path / "cluster/config.yaml").write_text(f"executor: slurm\njobs: 5\n{profile}")
    resources, gpu = planned(tmp_path, "--profile", "cluster")
    assert ("gpu=1" in resources, gpu) == (asks, True)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine with no usable GPU")
def test_an_unusable_card_stops_a_job_only_if_it_was_demanded(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0")
    with runtime(1, "auto") as place:
        assert prepare(place).type == "cpu"
    assert "this job runs on the CPU" in caplog.text
    with runtime(1, True) as place, pytest.raises(InputError, match="cannot use it"):
        prepare(place)


def test_inside_a_slurm_job_no_lock_is_taken(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0")  # as in every job of a node with cgroups
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    assert (machine.claim_gpu(), list(tmp_path.iterdir())) == (None, [])


def test_two_jobs_never_get_the_same_gpu(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def claim():
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,7")
        return machine.claim_gpu(), os.environ["CUDA_VISIBLE_DEVICES"]

    (first, one), (_second, other) = claim(), claim()
    first.close()
    assert (one, other, claim()[1]) == ("4", "7", "4")
