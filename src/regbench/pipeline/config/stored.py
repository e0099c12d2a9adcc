"""Which of a config's rows can be taken from the stored runs, and why the others cannot."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from regbench.corpora.catalogue import known_corpus
from regbench.discourse import Document, Prediction
from regbench.errors import InputError
from regbench.pipeline.config.whole_settings import default_settings, settings_difference
from regbench.pipeline.paths import workflow_home
from regbench.storage.data_digests import data_difference
from regbench.storage.files import read_record
from regbench.storage.stored_runs import SUFFIX, StoredRun, read_origin, read_stored_predictions
from regbench.systems.registry import SYSTEMS
from regbench.systems.runs import further_seed, system_of, with_first_seed

if TYPE_CHECKING:
    from regbench.pipeline.config.project import Project

NOT_STORED = "no run of it is stored"


@cache
def _schema() -> Any:
    return json.loads((workflow_home() / "workflow/schemas/config.schema.json").read_text("utf-8"))


class Stored:
    def __init__(self, project: "Project") -> None:
        self._project, config = project, project.config
        self.folder = Path(config.stored_runs or workflow_home() / "baselines").expanduser()
        self.is_wanted = config.baselines == "stored"
        self.is_required = self.is_wanted and config.preset == "stored"
        # Until the datasets are built, they are taken to be those that were recorded.
        self._checks_data = not self.is_required
        self.record = cache(lambda file: read_origin(file, StoredRun))
        self.why_not = cache(self._why_not)

    def check_data(self, checks: bool) -> None:
        """Say whether the digests on the disk are to count from now on."""
        self._checks_data = checks
        self.why_not.cache_clear()

    def file(self, corpus: str, name: str) -> Path:
        """Return the path of a stored file of a corpus, or of one of its folds."""
        whole, _, part = corpus.partition("/")
        return self.folder / (known_corpus(whole).stored_as or whole) / part / f"{name}{SUFFIX}"

    def files(self, corpus: str, run: str) -> list[Path]:
        """List a run's files, which are several for a corpus in folds."""
        return [self.file(part, run) for part in self._project.trained_on(corpus)]

    def is_built_in(self, system: str) -> bool:
        """Say whether a row is one of regbench's own systems, and not a user's of that name."""
        return system in SYSTEMS and self._project.systems.get(system) is SYSTEMS[system]

    def wanted(self, corpus: str) -> list[str]:
        """List the corpus's rows that are to be taken from the stored runs if they fit."""
        return (
            list(filter(self.is_built_in, self._project.running(corpus))) if self.is_wanted else []
        )

    def settings(self, corpus: str, run: str) -> dict[str, Any]:
        """Return all the settings of a built-in system's run, as they are recorded."""
        return default_settings(_schema(), system_of(run)) | self._project.settings(corpus, run)

    def other_settings(self, record: StoredRun, today: dict[str, Any]) -> str:
        """Name the settings in which a run differs from a stored one."""
        defaults = default_settings(_schema(), record.system)
        return settings_difference(record.settings, today, defaults)

    def digests(self, corpus: str) -> dict[str, str] | None:
        """Return the digests of a corpus's data, or None while they do not count."""
        path = self._project.results / corpus / "digests.json"
        try:
            return read_record(path, "digests") if self._checks_data else None
        except InputError:
            return None

    def _why_not(self, corpus: str, run: str) -> str:
        """Say why a run cannot be taken from the stored ones, or return nothing if it can."""
        project = self._project
        if corpus in project.folds(whole := corpus.partition("/")[0]):
            return self.why_not(whole, run)  # no row mixes stored folds with trained ones
        files = self.files(corpus, run)
        if not (self.is_built_in(system_of(run)) and all(map(Path.is_file, files))):
            return NOT_STORED
        for part, file in zip(project.trained_on(corpus), files, strict=True):
            record, digests = self.record(file), self.digests(part)
            if cause := self.other_settings(record, project.settings(corpus, run)):
                return f"its settings are not those of the stored run: {cause}"
            if digests and (cause := data_difference(record.data, digests)):
                return f"{cause} from that of the stored run"
        return ""

    def lacks(self, corpus: str, run: str) -> bool:
        """Say whether a run is left out, since the preset `stored` has no file of it."""
        is_awaited = self.is_required and self.is_built_in(system_of(run))
        return is_awaited and not all(map(Path.is_file, self.files(corpus, run)))

    def takes(self, corpus: str, run: str) -> bool:
        """Say whether a run is taken from the stored ones. The preset `stored` trains no other."""
        if not (self.is_wanted and self.is_built_in(system_of(run))):
            return False
        if further_seed(run) is not None and not self.takes(corpus, with_first_seed(run)):
            return False
        return self.is_required or not self.why_not(corpus, run)

    def runs(self, corpus: str, system: str) -> list[str]:
        """List the runs of a system that fit a corpus, by their seeds."""
        first = self.files(corpus, system)[0]
        further = first.parent.glob(f"{system}.seed-*{SUFFIX}")
        runs = (file.name.removesuffix(SUFFIX) for file in further)
        whole = (run for run in runs if all(map(Path.is_file, self.files(corpus, run))))
        fitting = (run for run in whole if self.is_required or not self.why_not(corpus, run))
        return [system, *sorted(fitting, key=lambda run: further_seed(run) or 0)]

    def predictions(
        self, corpus: str, system: str, split: str, datasets: Sequence[Sequence[Document]]
    ) -> list[dict[str, Prediction]]:
        """Read a system's predictions with each seed. `datasets` has the split of each fold."""
        return [
            {
                slot: prediction
                for file, documents in zip(self.files(corpus, run), datasets, strict=True)
                for slot, prediction in read_stored_predictions(file, split, documents).items()
            }
            for run in self.runs(corpus, system)
        ]
