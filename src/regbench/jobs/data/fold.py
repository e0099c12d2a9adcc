from pathlib import Path
from typing import Literal

from regbench.corpora.splits.repeats import find_repeats, to_drop
from regbench.corpora.splits.seeded import Shares, fold_documents
from regbench.errors import InputError
from regbench.storage.datasets import read_dataset, write_dataset


def run(
    documents: Path,
    number: str,
    shares: Shares,
    repeats: Literal["drop", "keep"],
    train: Path,
    dev: Path,
    test: Path,
) -> None:
    """Write one fold's train, dev and test, from all the documents of a corpus."""
    splits = fold_documents(read_dataset(documents, layers=[]), shares, int(number))
    dropped = to_drop(find_repeats(splits), splits) if repeats == "drop" else {}
    for path in (train, dev, test):
        kept = [d for d in splits[path.stem] if d.id not in dropped.get(path.stem, ())]
        if not any(document.targets() for document in kept):
            cause = f"has too few documents for {shares.folds} folds: one has no {path.stem} split"
            raise InputError(cause, documents)
        write_dataset(path, kept)
