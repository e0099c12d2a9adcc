from pathlib import Path

from regbench.corpora.handed_in import is_xml, read_handed_in
from regbench.storage.datasets import read_dataset
from regbench.storage.exports import (
    as_exported,
    check_first_use,
    check_stated_export,
    export_digest,
)
from regbench.storage.predictions import write_predictions


def run(
    file: Path,
    keys: list[str],
    split: str,
    datasets: dict[str, Path],
    layers: list[Path],
    predictions: Path,
) -> None:
    found = read_handed_in(file, read_dataset(datasets[split], layers=[]))
    digest = export_digest(splits := as_exported(datasets, layers))
    if is_xml(file) or not check_stated_export(file, digest, splits):
        check_first_use(file, keys, digest, splits)
    write_predictions(predictions, found)
