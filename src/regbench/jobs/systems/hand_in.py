from pathlib import Path

from regbench.corpora.folders import list_folder
from regbench.corpora.handed_in import is_xml, read_handed_in
from regbench.storage.datasets import read_dataset
from regbench.storage.exports import (
    check_first_use,
    check_stated_export,
    export_digest,
    read_splits,
    states_export,
)
from regbench.storage.files import digest, file_digest, write_text
from regbench.storage.predictions import write_predictions


def lock_name(file: Path, preset: str, corpus: str) -> str:
    """Name a file's record in `predictions.lock` by its content, so that a rename hides nothing."""
    return f"{preset}-{corpus}-{digest(sorted(map(file_digest, list_folder(file).values())))}"


def run(
    file: Path,
    preset: str,
    corpus: str,
    split: str,
    datasets: list[Path],
    layers: list[Path],
    predictions: Path,
    notes: Path,
) -> None:
    """Check predictions that were made elsewhere, and write them in our format."""
    by_split = {path.stem: path for path in datasets}
    handed_in = read_handed_in(file, read_dataset(by_split[split], layers=[]))
    splits = read_splits(by_split, layers)
    export = export_digest(splits)
    if not is_xml(file) and states_export(file):
        lines = check_stated_export(file, export, splits)
    else:
        lines = check_first_use(file, lock_name(file, preset, corpus), export, splits)
    write_text(notes, "".join(f"{line}\n" for line in lines))
    write_predictions(predictions, handed_in)
