"""The whole plan, which ends in the tables."""

from typing import Any

from regbench.pipeline.data import SPLITS
from regbench.pipeline.digests import PACKAGE
from regbench.pipeline.job import Given, Job
from regbench.pipeline.planner import once
from regbench.pipeline.systems import SystemPlan
from regbench.report.names import CORPORA

TABLE_FORMATS = ("md", "tex", "csv")
_PAPER_TABLES = {"table2": ["webnlg"], "table3": ["webnlg"], "table4": ["gum", "wsj"]}


class Plan(SystemPlan):
    def tables(self) -> dict[str, list[str]]:
        """Each table's corpora. A corpus that no table of the papers covers gets its own."""
        covered = {corpus for corpora in _PAPER_TABLES.values() for corpus in corpora}
        tables = _PAPER_TABLES | {name: [name] for name in self.corpora if name not in covered}
        tables["significance"] = [name for name in self.corpora if self.is_available(name)]
        tables["corpora"] = list(self.corpora)
        enabled = {table: [c for c in own if c in self.corpora] for table, own in tables.items()}
        return {table: corpora for table, corpora in enabled.items() if corpora}

    def section(self, corpus: str) -> dict[str, Any]:
        """What a table is told about one corpus: a `regbench.report.section.Section`."""
        listed, split = self.corpora[corpus].systems, self.config.evaluation.split
        parts = [*SPLITS, *self.layer_names(corpus)]
        names = {
            "corpus": corpus,
            "split": split,
            "preset": self.config.preset,
            "titles": {s: self.title(s) for s in [*listed, *self.corpora[corpus].predictions]},
            "protocol": self.protocol(corpus),
            "has_test_set": bool(self.corpora[corpus].test),
        }
        if not self.is_available(corpus):
            return names
        return names | {
            "comparison": self.comparison_file(corpus, split),
            "statistics": self.statistics_file(corpus),
            "models": {system: self.model_file(corpus, system) for system in self.running(corpus)},
            "absent": {s: why for s in listed if (why := self.why_absent(corpus, s))},
            "fixes": [f"{p}/{file.name}" for p in parts for file in self.fix_files(corpus, p)],
            "edited": self.edited_downloads(corpus),
            "roles_by_rule": self.config.roles == "rule",
        }

    @once
    def table(self, table: str) -> Job:
        sections = [self.section(corpus) for corpus in self.tables()[table]]
        if table == "corpora":  # which need not wait for any system
            sections = [
                {k: v for k, v in s.items() if k not in ("comparison", "models")} for s in sections
            ]
        return self.job(
            "table",
            name=Given(table, [table, self.digests.file(PACKAGE / "report/published.csv")]),
            sections=sections,
        )

    @once
    def example(self, corpus: str) -> Job:
        split, settings = self.config.evaluation.split, self.corpora[corpus]
        return self.job(
            "example",
            dataset=self.dataset_file(corpus, split),
            layers=self.layer_files(corpus, {"paragraphs"}),
            predictions=[
                [self.title(system), self.predictions_file(corpus, split, system)]
                for system in self.rows(corpus)
            ],
            name=Given(settings.example, [settings.example, self.template("example.html")]),
            sample=self.config.preset == "sample",
            licensed=settings.licensed,
        )

    def template(self, name: str) -> str:
        return self.digests.file(PACKAGE / "report/templates" / name)

    @once
    def sweep(self, corpus: str) -> Job:
        own = self.settings(corpus, "att-meta").get("context_sentences")
        runs = {k: "att-meta" if k == own else f"att-meta.k-{k}" for k in range(1, 6)}
        scores = {str(k): self.scores_file(corpus, "dev", run) for k, run in runs.items()}
        title = CORPORA.get(corpus, corpus) + " (sample)" * (self.config.preset == "sample")
        return self.job("sweep", title=title, scores=scores)

    @once
    def grec_xml(self, corpus: str, split: str) -> Job:
        return self.job(
            "grec_xml",
            selection=self.selection(corpus, split),
            dataset=self.dataset_file(corpus, split),
            predictions={s: self.predictions_file(corpus, split, s) for s in self.running(corpus)},
        )

    def may_share(self, corpus: str) -> bool:
        return self.config.share_licensed or not self.corpora[corpus].licensed

    def targets(self) -> list[str]:
        stems = [self.paths.table.format(table=table) for table in self.tables()]
        examples = [
            self.paths.example.format(corpus=corpus)
            for corpus, settings in self.corpora.items()
            if settings.format != "webnlg" and self.is_available(corpus) and self.may_share(corpus)
        ]
        examples += [
            self.paths.grec_xml.format(corpus=corpus, split=self.config.evaluation.split)
            for corpus in self.corpora
            if self.is_available(corpus) and self.protocol(corpus) == "geval"
        ]
        return [*(f"{stem}.{suffix}" for stem in stems for suffix in TABLE_FORMATS), *examples]

    def check(self) -> None:
        """Plan the default run now, so that a fault is told plainly and before any job starts."""
        self.check_fixes()
        for table in self.tables():
            self.table(table)
