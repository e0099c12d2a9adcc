"""What can be checked of the GPU path without a GPU."""

import os

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from helpers import TINY, make
from tiny_bert import tiny_bert

from regbench.benchmark import cuda
from regbench.benchmark.generated import generated_document
from regbench.errors import InputError
from regbench.systems.base import Runtime
from regbench.systems.neural.att import AttMeta
from regbench.systems.neural.device import prepare

TEXTS = [generated_document(number, 2) for number in range(4)]
BRIEF = TINY | {"epochs": 1, "dropout": 0.2, "max_length": 3}
STAND_IN = Runtime(gpu=False, code_digest="the card")
without_a_gpu = pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without one")


@pytest.fixture(autouse=True)
def usual_mode_afterwards():
    yield
    torch.set_deterministic_debug_mode("default")


def test_a_gpu_is_put_in_deterministic_mode(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    prepare(Runtime(gpu=False))
    assert not torch.are_deterministic_algorithms_enabled()
    monkeypatch.setattr(torch, "ones", lambda size, device: torch.zeros(size))
    assert prepare(Runtime(gpu=True)).type == "cuda"
    assert torch.are_deterministic_algorithms_enabled()
    assert not torch.is_deterministic_algorithms_warn_only_enabled()
    assert os.environ["CUBLAS_WORKSPACE_CONFIG"] == ":4096:8"


@pytest.mark.parametrize("name", ["att-meta", "att-meta-plus", "profilereg"])
def test_deterministic_mode_changes_nothing_on_the_cpu(name):
    """That mode refuses some operations, and fills new memory with NaN."""
    weights = []
    for mode in ("default", "error"):
        torch.set_deterministic_debug_mode(mode)
        system = make(name, BRIEF, runtime=Runtime(gpu=False))
        system.fit(TEXTS, TEXTS)
        weights.append(system.network.state_dict())
    torch.testing.assert_close(*weights)


@without_a_gpu
def test_a_job_that_must_have_a_gpu_fails_at_once():
    with pytest.raises(InputError, match="was given a GPU and cannot use it"):
        make("att-copy", TINY, runtime=Runtime(gpu=True)).fit(TEXTS, TEXTS)


@without_a_gpu
def test_the_trial_of_cuda_does_not_pass_without_a_gpu():
    result = CliRunner().invoke(cuda.main, catch_exceptions=False)
    assert result.exit_code == 1
    assert "PyTorch finds no GPU" in result.output


class Miscalculates(AttMeta):
    def initialise(self):
        if self.runtime is STAND_IN:
            self.network.output.weight.data *= 1.1


class Wavers(AttMeta):
    noise = np.random.default_rng(1)

    def fit(self, train, dev):
        super().fit(train, dev)
        self.network.output.bias.data += 1e-4 * self.noise.random()


class Garbles(AttMeta):
    def decode(self, items):
        return [("x",)] * len(items) if self.runtime is STAND_IN else super().decode(items)


@pytest.mark.parametrize(
    ("kind", "faults"),
    [
        (AttMeta, []),
        (Miscalculates, ["its numbers differ from the CPU's"]),
        (Wavers, ["a second training gave another model"]),
        (Garbles, ["its predictions differ from the CPU's"]),
    ],
)
def test_the_trial_of_cuda_finds_each_kind_of_fault(kind, faults):
    outcome = cuda.compare(lambda runtime: kind(BRIEF, 1, runtime), STAND_IN, TEXTS, TEXTS)
    assert outcome.faults() == faults


def test_the_trial_of_cuda_takes_hybrid(tmp_path):
    small = {"iterations": 2, "hidden_size": 4, "passes": 1, "context_models": 1, "components": 4}
    small |= {"folds": 2, "model": str(tiny_bert(tmp_path))}
    outcome = cuda.compare(
        lambda place: make("hybrid", small, runtime=place), STAND_IN, TEXTS, TEXTS
    )
    assert outcome[:3] == (0, 1, True)
