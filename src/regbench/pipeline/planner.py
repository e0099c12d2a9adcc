"""What every stage of the plan needs."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from msgspec.structs import replace

from regbench.pipeline.config import Config, Corpus
from regbench.pipeline.digests import Digests
from regbench.pipeline.job import Given, Job
from regbench.pipeline.paths import Paths

Arguments = ParamSpec("Arguments")
Self = TypeVar("Self", bound="Planner")


def _with_test_folder(name: str, corpus: Corpus) -> Corpus:
    """A user's GREC corpus is tested on its folder `test`. GREC's own have no answers there."""
    is_own = corpus.format == "grec" and name not in ("grec-msr", "grec-neg")
    if is_own and corpus.path and not (corpus.test or corpus.split):
        folder = Path(corpus.path, "test").expanduser()
        return replace(corpus, test=str(folder)) if folder.is_dir() else corpus
    return corpus


class Planner:
    def __init__(self, config: Config, digests: Digests | None = None) -> None:
        self.config = config
        self.digests = digests or Digests()
        self.paths = Paths(config.preset)
        self.corpora = {
            name: _with_test_folder(name, corpus)
            for name, corpus in config.corpora.items()
            if corpus.enabled
        }
        self.planned: dict[object, Any] = {}

    def job(self, kind: str, also: Sequence[str] = (), /, **arguments: Any) -> Job:
        """`also` names the modules that the job imports by name, as it runs."""
        return Job(kind, self.digests.code([f"regbench.jobs.{kind}", *also]), arguments)

    def given(self, path: Path) -> Given:
        return Given(str(path), self.digests.file(path))


Found = TypeVar("Found")


def once(
    method: Callable[Concatenate[Self, Arguments], Found],
) -> Callable[Concatenate[Self, Arguments], Found]:
    """Plan a job once, however many others depend on it."""

    @wraps(method)
    def planned(self: Self, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Found:
        key = (method.__name__, args, tuple(sorted(kwargs.items())))
        if key not in self.planned:
            self.planned[key] = method(self, *args, **kwargs)
        return cast(Found, self.planned[key])

    return planned
