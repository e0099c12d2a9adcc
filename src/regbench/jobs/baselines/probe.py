from pathlib import Path
from typing import Any

from regbench.storage.datasets import read_dataset
from regbench.storage.files import write_record
from regbench.systems.probes import probe
from regbench.systems.runs import system_of


def run(run: str, settings: dict[str, Any], train: Path, layers: list[Path], numbers: Path) -> None:
    """Write the numbers by which a test will notice a change in a slow system's code."""
    found = probe(system_of(run), settings, read_dataset(train, layers))
    write_record(numbers, "probe", {"numbers": found})
