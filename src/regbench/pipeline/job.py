"""One planned job: its arguments, and a stamp that changes exactly when its output should."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from regbench.storage.files import digest


@dataclass(frozen=True)
class Made:
    """A file that another job makes.

    It carries that job's stamp, so a change reaches the tables even when a job in between
    failed or was killed, and Snakemake has forgotten that it was due.
    """

    path: str
    stamp: str


@dataclass(frozen=True)
class Given:
    """An argument that counts by `mark`, such as a user's file by its digest, or not at all."""

    value: Any
    mark: Any = None


@dataclass(frozen=True)
class Job:
    kind: str  # a module of regbench.jobs
    code: str
    arguments: Mapping[str, Any]

    @cached_property
    def stamp(self) -> str:
        marks = json.dumps(
            self.arguments,
            default=lambda a: a.stamp if isinstance(a, Made) else a.mark,
            sort_keys=True,
        )
        return digest([self.kind, self.code, marks])

    @property
    def inputs(self) -> list[str]:
        return list(dict.fromkeys(_made(self.arguments)))

    def makes(self, path: str) -> Made:
        return Made(path, self.stamp)

    def call(self, outputs: Mapping[str, Any]) -> str:
        """The arguments of the job's `run` function, as JSON."""
        return json.dumps(
            {**self.arguments, **outputs},
            default=lambda a: a.path if isinstance(a, Made) else a.value,
            separators=(",", ":"),
        )


def _made(value: Any) -> Iterator[str]:
    if isinstance(value, Made):
        yield value.path
    elif isinstance(value, Given):
        yield from _made(value.value)
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _made(item)
