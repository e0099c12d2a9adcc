"""The chains that a resolver found in the stored runs' texts, as a file of `baselines/`."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import msgspec

from regbench.storage.stored_runs import Origin, opened, write_stored

Chains = Sequence[Sequence[tuple[int, int]]]


class StoredChains(Origin, frozen=True, kw_only=True):
    has_tagger: bool
    answers: dict[str, str]  # by run, the digest of the predictions that made its texts


def _steps(chain: Sequence[tuple[int, int]]) -> list[int]:
    """Write a chain as the steps from each place to the next, which other systems' texts share."""
    return [b - a for a, b in pairwise([0, *(place for mention in chain for place in mention)])]


def write_chains(path: Path, record: StoredChains, by_run: Mapping[str, Sequence[Chains]]) -> None:
    """Store the chains of each run's texts, with one line for a text in all its versions."""
    lines = [
        {run: list(map(_steps, chains)) for run, chains in zip(by_run, versions, strict=True)}
        for versions in zip(*by_run.values(), strict=True)
    ]
    write_stored(path, record, lines)


def read_chains(path: Path) -> dict[str, list[list[list[tuple[int, int]]]]]:
    """Return each run's chains, text by text."""

    def mentions(steps: list[int]) -> list[tuple[int, int]]:
        places = list(accumulate(steps))
        return list(zip(places[::2], places[1::2], strict=True))

    with opened(path) as file:
        lines = [
            msgspec.json.decode(line, type=dict[str, list[list[int]]]) for line in list(file)[1:]
        ]
    return {run: [list(map(mentions, line[run])) for line in lines] for run in lines[0]}
