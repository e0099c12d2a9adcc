"""The plan from predictions to a study, and from its ratings to their tables."""

from pathlib import Path
from typing import Any

import msgspec

from regbench.errors import InputError
from regbench.human.store import STUDY_FILE, Store
from regbench.human.study import HUMAN, Design
from regbench.pipeline.job import Given, Job
from regbench.pipeline.planner import once
from regbench.pipeline.tables import TablePlan
from regbench.storage.files import digest


class StudyPlan(TablePlan):
    def human_tables(self) -> dict[str, list[str]]:
        tables: dict[str, list[str]] = {}
        for name, design in self.config.studies.items():
            if design.corpus in self.corpora:
                tables.setdefault(design.table or f"{name}-human", []).append(name)
        return tables

    def _sources(self, design: Design) -> dict[str, Any]:
        corpus = design.corpus
        systems = [name for name in design.systems if name != HUMAN and name in self.rows(corpus)]
        return {
            "datasets": {split: self.dataset_file(corpus, split) for split in design.splits},
            "layers": self.layer_files(corpus, {"paragraphs"}),
            "predictions": {
                system: {
                    split: self.predictions_file(corpus, split, system) for split in design.splits
                }
                for system in systems
            },
        }

    def _why_refused(self, design: Design) -> str:
        corpus = design.corpus
        if not self.is_available(corpus):
            return f"the corpus {corpus} is not enabled, or has no path"
        if not self.may_share(corpus):
            return (
                f"raters would see the licensed text of {corpus}; if they may, set share_licensed"
            )
        for system in design.systems:
            if system != HUMAN and system not in self.rows(corpus):
                return f"{system} does not run on {corpus}"
            if system in self.corpora[corpus].predictions and design.splits != (
                self.config.evaluation.split,
            ):
                return f"the predictions of {system} are for {self.config.evaluation.split} alone"
        return ""

    @once
    def study(self, study: str) -> Job:
        if study not in self.config.studies:
            raise InputError(
                f"there is no study {study}; the config has {', '.join(self.config.studies)}"
            )
        design = self.config.studies[study]
        if cause := self._why_refused(design):
            raise InputError(f"the study {study} is refused: {cause}")
        return self.job(
            "study",
            name=study,
            design=msgspec.to_builtins(design),
            sources=self._sources(design),
            protocol=self.protocol(design.corpus),
            sample=self.config.preset == "sample",
            licensed=self.corpora[design.corpus].licensed,
        )

    def _study_section(self, name: str) -> dict[str, Any]:
        design, folder = self.config.studies[name], Path(self.paths.study.format(study=name))
        files = [self.digests.file(Path(file).expanduser()) for file in design.ratings]
        section = {
            "name": name,
            "design": Given(msgspec.to_builtins(design), [msgspec.to_builtins(design), files]),
            "corpus": self.section(design.corpus, with_systems=False),
            "folder": None,
            "current": {},
        }
        if (folder / STUDY_FILE).exists():
            # The folder is never an output, or even an input, so Snakemake cannot touch it.
            store = Store(folder)
            excluded = [(r.pseudonym, r.reason) for r in store.raters() if r.status == "excluded"]
            mark = [self.digests.file(folder / STUDY_FILE), digest(store.ratings()), excluded]
            section["folder"] = Given(str(folder), mark)
            if self.is_available(store.study.design.corpus):
                section["current"] = self._sources(store.study.design)
        return section

    @once
    def human_table(self, table: str) -> Job:
        sections = [self._study_section(name) for name in self.human_tables()[table]]
        return self.job("human_table", name=self.with_published(table), sections=sections)
