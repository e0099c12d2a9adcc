from pathlib import Path
from typing import Literal

from regbench.corpora.splits.repeats import find_repeats, to_drop
from regbench.corpora.splits.seeded import Shares, fold_split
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
    everything = read_dataset(documents, layers=[])
    drawn = fold_split((document.group_id for document in everything), shares, int(number))
    split_of = {group: split for split, groups in drawn.items() for group in groups}
    splits = {split: [d for d in everything if split_of[d.group_id] == split] for split in drawn}
    dropped = to_drop(find_repeats(splits), splits) if repeats == "drop" else {}
    for path in (train, dev, test):
        kept = [d for d in splits[path.stem] if d.id not in dropped.get(path.stem, ())]
        if not any(document.targets() for document in kept):
            cause = f"has too few documents for {shares.folds} folds: one has no {path.stem} split"
            raise InputError(cause, documents)
        write_dataset(path, kept)
