"""One corpus as the tables see it, and the notes that stand under its figures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from regbench.corpora.catalogue import CORPORA, known_corpus
from regbench.errors import first_few
from regbench.evaluation.protocols import ALL_METRICS, PROTOCOLS, Protocol
from regbench.evaluation.results import Comparison
from regbench.report.notes import list_notes, repeat_notes, singleton_notes, wsj_notes
from regbench.storage.files import read_record
from regbench.systems.base import describe_model
from regbench.systems.neural.settings import AS_RELEASED, departures
from regbench.systems.registry import SYSTEMS, built_in_titled

FROM_THE_ANSWERS = (
    "entity's label and attributes are taken from its own mentions, also in the scored texts, so "
    "they reveal a part of the answers to the systems."
)


class Section(Struct, kw_only=True):
    corpus: str
    folder: Path = Path()  # of its results
    split: str
    preset: str
    titles: dict[str, str]
    protocol: str
    has_test_set: bool  # of its own in the config
    comparison: Path | None = None  # none while the corpus is waited for
    statistics: Path | None = None
    models: dict[str, Path] = {}
    absent: dict[str, str] = {}  # systems that cannot run, and why
    fixes: list[str] = []
    edited: list[str] = []  # downloaded files that differ from the pinned ones
    roles_by_rule: bool = False
    has_chains: bool = False  # so its entities are described from the answers
    resolvers_lack_tagger: bool = False
    folds: int = 0
    may_share: bool = False  # whether its text may be shown

    def files_among(self, paths: Sequence[Path]) -> list[Path]:
        return [path for path in paths if path.is_relative_to(self.folder)]

    def with_files(
        self,
        statistics: Sequence[Path],
        comparisons: Sequence[Path] = (),
        models: Sequence[Path] = (),
    ) -> "Section":
        """A rule lists the files of all its corpora together. This takes the section's share."""
        return replace(
            self,
            statistics=next(iter(self.files_among(statistics)), None),
            comparison=next(iter(self.files_among(comparisons)), None),
            models={folder.name: folder for folder in self.files_among(models)},
        )

    @property
    def scoring(self) -> Protocol:
        return PROTOCOLS[self.protocol]

    @property
    def sample(self) -> bool:
        return self.preset == "sample"

    @property
    def stands_in(self) -> bool:
        """Whether other data than the whole of the WSJ lies where the WSJ should."""
        documents = sum(counts["documents"] for counts in self.counts().values())
        whole_size = known_corpus(self.corpus).whole_size
        return whole_size is not None and documents > 0 and documents not in whole_size

    @property
    def name(self) -> str:
        return f"not-{self.corpus}" if self.stands_in else self.corpus

    @property
    def published_as(self) -> str:
        """The corpus whose published figures may stand beside ours."""
        known = known_corpus(self.corpus)
        is_split_otherwise = bool(self.folds) != known.is_published_in_folds
        if known.lists and self.has_test_set:
            is_split_otherwise = True
        if self.stands_in or is_split_otherwise or (self.sample and self.statistics):
            return ""
        return known.published_as or self.corpus

    @property
    def title(self) -> str:
        if self.stands_in:
            return "Files that are not the whole WSJ"
        title = known_corpus(self.corpus).title
        return f"{title} (sample)" if self.sample and self.statistics else title

    @property
    def split_title(self) -> str:
        on_official_dev = self.scoring.is_grec and not self.has_test_set
        return "official dev" if on_official_dev and self.split == "test" else self.split

    @property
    def set_title(self) -> str:
        return f"test sets of {self.folds} folds" if self.folds else f"{self.split_title} set"

    def shows(self, metric: str) -> bool:
        """Its tables leave out a metric that says nothing on a corpus of its kind."""
        record, corpus = ALL_METRICS[metric], known_corpus(self.corpus)
        if corpus.has_long_documents and not record.for_long_documents:
            return False
        return corpus.has_embedded_slots or not record.needs_embedded_slots

    def counts(self) -> dict[str, dict[str, Any]]:
        return read_record(self.statistics, "statistics") if self.statistics else {}

    def data_notes(self) -> list[str]:
        known = known_corpus(self.corpus)
        if not self.statistics:
            return [known.waiting]
        notes = [known.note] if known.note else []
        if known.whole_size:
            notes += wsj_notes(self.counts(), self.stands_in)
        notes += list_notes(self.counts())
        if self.split_title == "official dev":
            notes.append(
                "No system was fitted or tuned on the official dev set. Scores on a test set are "
                f"waiting for corpora.{self.corpus}.test in config.yaml."
            )
        return notes + repeat_notes(self.title, self.counts()) + self.change_notes()

    def change_notes(self) -> list[str]:
        notes = []
        if self.fixes:
            notes.append(f"Data fixes applied to {self.title}: {', '.join(self.fixes)}.")
        if self.edited:
            notes.append(f"Downloaded files were edited by hand: {first_few(self.edited)}.")
        return notes

    def schedule_notes(self) -> list[str]:
        notes = []
        schedules = [
            f"{self.titles[system]}: {_schedule(describe_model(folder))}"
            for system, folder in self.models.items()
            if system in SYSTEMS and SYSTEMS[system].env == "neural"
        ]
        if schedules:
            kind = "the published" if self.preset == "paper" else "shorter than the published"
            notes.append(
                f"Neural schedules ({self.preset} preset, {kind} ones). {' '.join(schedules)}"
            )
        for system in (s for s in self.models if s in AS_RELEASED):
            if changed := departures(system, describe_model(self.models[system])["settings"]):
                names = ", ".join(changed)
                notes.append(f"{self.titles[system]} departs from its authors' code in {names}.")
        for system, folder in self.models.items():
            if (entry := built_in_titled(system, self.titles[system])) and entry.note:
                model = describe_model(folder)
                schedule = _schedule(model) if "history" in model["details"] else ""
                notes.append(entry.note.format_map(model["settings"] | {"schedule": schedule}))
        return notes

    def system_notes(self) -> list[str]:
        notes = [f"{self.titles[system]} is not run: {why}." for system, why in self.absent.items()]
        notes += self.schedule_notes()
        if self.comparison:
            notes += Comparison.load(self.comparison).system_notes
        if self.has_chains:
            notes.append(f"Each {FROM_THE_ANSWERS}")
        if self.corpus not in CORPORA or self.counts()[self.split].get("skipped_singleton"):
            notes += singleton_notes(self.counts()[self.split])
        if "profilereg" in self.models:
            coverage = self.counts()[self.split]["profile_coverage"].items()
            shares = " and ".join(f"{share:.0f}% of {subset}" for subset, share in coverage)
            notes.append(
                f"ProfileREG has a profile for {shares} references; else it reads the label."
            )
        if self.roles_by_rule:
            notes.append(
                "Roles that the corpus does not give come from a simple rule, not a parser."
            )
        return notes


def is_numbers_by_name(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(item, int | float) for item in value.values())


def _schedule(model: dict[str, Any]) -> str:
    settings, details = model["settings"], model["details"]
    cut = f", cut off after {settings['max_steps']} steps" if settings["max_steps"] else ""
    epochs = len(details["history"])
    size = (
        f"from {settings['model']}"
        if "model" in settings
        else f"hidden size {settings['hidden_size']}"
    )
    return (
        f"{epochs} epoch{'' if epochs == 1 else 's'} of {settings['optimiser'].title()} "
        f"({settings['schedule']}){cut}, {size}."
    )
