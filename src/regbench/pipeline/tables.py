"""The plan from scores to the tables of automatic metrics."""

from typing import Any

from regbench.discourse import SPLITS
from regbench.pipeline.digests import PACKAGE
from regbench.pipeline.job import Given, Job
from regbench.pipeline.planner import once
from regbench.pipeline.systems import SystemPlan
from regbench.report.names import CORPORA

_PAPER_TABLES = {"table2": ["webnlg"], "table3": ["webnlg"], "table4": ["gum", "wsj"]}


class TablePlan(SystemPlan):
    def tables(self) -> dict[str, list[str]]:
        """Each table's corpora. A corpus that no table of the papers covers gets its own."""
        covered = {corpus for corpora in _PAPER_TABLES.values() for corpus in corpora}
        tables = _PAPER_TABLES | {name: [name] for name in self.corpora if name not in covered}
        tables["significance"] = [name for name in self.corpora if self.is_available(name)]
        tables["corpora"] = list(self.corpora)
        enabled = {table: [c for c in own if c in self.corpora] for table, own in tables.items()}
        return {table: corpora for table, corpora in enabled.items() if corpora}

    def section(self, corpus: str, with_systems: bool = True) -> dict[str, Any]:
        """What a table is told about one corpus: a `regbench.report.section.Section`."""
        listed, split = self.corpora[corpus].systems, self.config.evaluation.split
        parts = [*SPLITS, *self.layer_names(corpus)]
        names: dict[str, Any] = {
            "corpus": corpus,
            "split": split,
            "preset": self.config.preset,
            "titles": {s: self.title(s) for s in [*listed, *self.corpora[corpus].predictions]},
            "protocol": self.protocol(corpus),
            "has_test_set": bool(self.corpora[corpus].test or self.corpora[corpus].split),
        }
        if not self.is_available(corpus):
            return names
        if with_systems:
            names["comparison"] = self.comparison_file(corpus, split)
            names["models"] = {s: self.model_file(corpus, s) for s in self.running(corpus)}
        return names | {
            "statistics": self.statistics_file(corpus),
            "absent": {s: why for s in listed if (why := self.why_absent(corpus, s))},
            "fixes": [f"{p}/{file.name}" for p in parts for file in self.fix_files(corpus, p)],
            "edited": self.edited_downloads(corpus),
            "roles_by_rule": self.config.roles == "rule",
        }

    @once
    def table(self, table: str) -> Job:
        sections = [self.section(corpus, table != "corpora") for corpus in self.tables()[table]]
        return self.job("table", name=self.with_published(table), sections=sections)

    def with_published(self, name: str) -> Given:
        return Given(name, [name, self.digests.file(PACKAGE / "report/published.csv")])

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
