"""What the rules put into their inputs and params, to ask the config about a job's wildcards."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from snakemake.io import ancient, flag

from regbench.errors import InputError
from regbench.pipeline.run import STARTED

OfWildcards = Callable[[Any], Any]


@contextmanager
def plain_errors() -> Iterator[None]:
    """End the run with one line, and no traceback, on a fault that the user can mend."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        if not error.filename:
            raise
        sys.exit(f"Error: {error.filename}: {error.strerror}")


def bound(function: Callable[..., Any], offered: Mapping[str, Any]) -> OfWildcards:
    """Make a function of wildcards, which passes them and `offered` to `function` by name."""
    names = inspect.signature(function).parameters

    def of_wildcards(wildcards: Any) -> Any:
        values = {**dict(wildcards.items()), **offered}
        with plain_errors():
            return function(**{name: values[name] for name in names if name in values})

    return of_wildcards


class unrecorded:
    """A param that reruns nothing, such as the mirror or the choice of device.

    Snakemake does not track a param that asks for `output`.
    """

    def __init__(self, value: Any) -> None:
        self.value = value

    def __call__(self, wildcards: Any, output: Any) -> Any:
        with plain_errors():
            return self.value(wildcards) if callable(self.value) else self.value


def one_of(names: Iterable[str]) -> str:
    """Make a wildcard's constraint that matches just these names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def for_each(pattern: Path, cases: Callable[[Any], Iterable[Mapping[str, str]]]) -> OfWildcards:
    """Expand a pattern with values that go together: `cases` gives a dict for each file."""
    return lambda wildcards: list(
        dict.fromkeys(str(pattern).format(**case) for case in cases(wildcards))
    )


def users_files(paths: Iterable[str]) -> list[Any]:
    """Make inputs of the user's files. Receipts see their content, so their times do not count."""
    names = [str(Path(path).expanduser()) for path in paths]
    # Snakemake would take braces for a wildcard, so only the job and its receipt get such a path.
    return [ancient(flag(str(STARTED), "stands_for", n) if "{" in n else n) for n in names]


def files_of(item: Any, wildcards: Any) -> list[str]:
    """List the files that one of a rule's inputs or outputs stands for under these wildcards."""
    if callable(item):
        return files_of(item(wildcards), wildcards)
    if stood_for := getattr(item, "flags", {}).get("stands_for"):
        return [stood_for]
    if isinstance(item, str | Path):
        return [re.sub(r"{(\w+)}", lambda match: str(wildcards.get(match[1])), str(item))]
    return [file for part in item for file in files_of(part, wildcards)]
