"""Seeded splits and folds. They go by a hash, so that adding a document moves few others."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from regbench.discourse import Document
from regbench.storage.files import digest


class Shares(Struct):
    dev: float
    test: float
    seed: int
    folds: int | None = None


def _shuffled(groups: Iterable[str], *seed: int) -> list[str]:
    return sorted(set(groups), key=lambda group: digest([*seed, group]))


def random_split(groups: Iterable[str], shares: Shares) -> dict[str, list[str]]:
    ordered = _shuffled(groups, shares.seed)
    test, dev = (max(1, round(share * len(ordered))) for share in (shares.test, shares.dev))
    return {
        "train": ordered[test + dev :],
        "dev": ordered[test : test + dev],
        "test": ordered[:test],
    }


def seeded_share(documents: Sequence[Document], share: float, seed: int) -> list[Document]:
    """Keep a share of the groups, in their own order. A larger share holds all of a smaller one."""
    ordered = _shuffled((document.group_id for document in documents), seed, 0)
    kept = set(ordered[: max(1, round(share * len(ordered)))])
    return [document for document in documents if document.group_id in kept]


def fold_split(groups: Iterable[str], shares: Shares, fold: int) -> dict[str, list[str]]:
    """Split the groups for one fold, counted from 1. Each group is tested in exactly one fold."""
    ordered = _shuffled(groups, shares.seed)
    test = ordered[fold - 1 :: shares.folds]
    rest = _shuffled(set(ordered) - set(test), shares.seed, fold)
    dev = max(1, round(shares.dev * len(rest)))
    return {"train": rest[dev:], "dev": rest[:dev], "test": test}


def fold_documents(
    documents: Sequence[Document], shares: Shares, fold: int
) -> dict[str, list[Document]]:
    """Return the documents of one fold's train, dev and test, each in their own order."""
    drawn = fold_split((document.group_id for document in documents), shares, fold)
    split_of = {group: split for split, groups in drawn.items() for group in groups}
    return {split: [d for d in documents if split_of[d.group_id] == split] for split in drawn}
