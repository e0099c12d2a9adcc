"""Seeded splits and folds. They go by a hash, so that adding a document moves few others."""

from collections.abc import Iterable

from msgspec import Struct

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


def fold_split(groups: Iterable[str], shares: Shares, fold: int) -> dict[str, list[str]]:
    """Each group is in the test set of one fold, counted from 1. Dev is a share of the rest."""
    ordered = _shuffled(groups, shares.seed)
    test = ordered[fold - 1 :: shares.folds]
    rest = _shuffled(set(ordered) - set(test), shares.seed, fold)
    dev = max(1, round(shares.dev * len(rest)))
    return {"train": rest[dev:], "dev": rest[:dev], "test": test}
