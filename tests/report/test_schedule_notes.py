from types import SimpleNamespace

import pytest
from msgspec.structs import asdict

from regbench.report.notes import schedule_notes
from regbench.systems.neural.settings import NeuralSettings


@pytest.mark.parametrize(
    ("details", "ending"),
    [
        ({"converged": True}, "hidden size 256; converged on dev."),
        ({"converged": False}, "hidden size 256; not shown to have converged on dev."),
        ({}, "hidden size 256."),  # a model of an earlier release
    ],
)
def test_the_note_says_whether_a_network_converged(details, ending):
    model = {"settings": asdict(NeuralSettings()), "details": {"history": [{}] * 4, **details}}
    section = SimpleNamespace(
        preset="default", titles={"att-meta": "ATT+Meta"}, models={"att-meta": model}
    )
    (note,) = schedule_notes(section)
    assert note.endswith(ending)
