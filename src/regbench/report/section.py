"""One corpus as the tables see it, and the notes that stand under its figures."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from regbench.errors import first_few
from regbench.files import read_record
from regbench.report import names
from regbench.systems.base import describe_model


class Section(Struct, kw_only=True):
    corpus: str
    split: str
    preset: str
    titles: dict[str, str]
    comparison: Path | None = None  # none while the corpus is waited for
    statistics: Path | None = None
    models: dict[str, Path] = {}
    absent: dict[str, str] = {}  # systems that cannot run, and why
    fixes: list[str] = []
    edited: list[str] = []  # downloaded files that differ from the pinned ones
    roles_by_rule: bool = False

    @property
    def sample(self) -> bool:
        return self.preset == "sample"

    @property
    def title(self) -> str:
        return names.CORPORA.get(self.corpus, self.corpus) + " (sample)" * self.sample

    def counts(self) -> dict[str, dict[str, Any]]:
        return read_record(self.statistics, "statistics") if self.statistics else {}

    def data_notes(self) -> list[str]:
        notes = []
        if self.fixes:
            notes.append(f"Data fixes applied to {self.title}: {', '.join(self.fixes)}.")
        if self.edited:
            notes.append(f"Downloaded files were edited by hand: {first_few(self.edited)}.")
        return notes

    def system_notes(self) -> list[str]:
        notes = [f"{self.titles[system]} is not run: {why}." for system, why in self.absent.items()]
        schedules = [
            f"{self.titles[system]}: {_schedule(model)}"
            for system, folder in self.models.items()
            if "steps" in (model := describe_model(folder))["details"]
        ]
        if schedules:
            kind = "the published" if self.preset == "paper" else "shorter than the published"
            notes.append(
                f"Neural schedules ({self.preset} preset, {kind} ones). {' '.join(schedules)}"
            )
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


def _schedule(model: dict[str, Any]) -> str:
    settings, details = model["settings"], model["details"]
    cut = f", cut off after {settings['max_steps']} steps" if settings["max_steps"] else ""
    return (
        f"{len(details['history'])} epochs of {settings['optimiser'].title()} "
        f"({settings['schedule']}){cut}, hidden size {settings['hidden_size']}."
    )
