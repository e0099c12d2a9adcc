from pathlib import Path

from regbench.storage.data_digests import data_digests
from regbench.storage.files import write_record


def run(datasets: list[Path], layers: list[Path], digests: Path) -> None:
    """Write the digests by which a corpus is known to be the one that a stored run had."""
    write_record(digests, "digests", data_digests([*datasets, *layers]))
