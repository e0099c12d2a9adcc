"""The plan for the error analysis, the ranker's ablation, the exports and the report."""

from regbench.errors import InputError
from regbench.pipeline.job import Given, Job
from regbench.pipeline.planner import once
from regbench.pipeline.studies import StudyPlan

_ABLATED = ("memory", "rewrites", "words", "discourse")


class AnalysisPlan(StudyPlan):
    @once
    def coverage(self, corpus: str, split: str) -> Job:
        model, dataset = self.model_file(corpus, "ranker"), self.dataset_file(corpus, split)
        return self._system_job("coverage", corpus, "ranker", model=model, dataset=dataset)

    @once
    def errors(self, corpus: str) -> Job:
        split, coverage = self.config.evaluation.split, None
        if "ranker" in self.running(corpus):
            path = self.paths.coverage.format(corpus=corpus, split=split)
            coverage = self.coverage(corpus, split).makes(path)
        return self.job(
            "errors",
            section=self.section(corpus) | {"comparison": None},
            dataset=self.dataset_file(corpus, split),
            layers=self.layer_files(corpus, {"attributes"}),
            predictions=[[s, self.predictions_file(corpus, split, s)] for s in self.rows(corpus)],
            coverage=coverage,
        )

    @once
    def export(self, corpus: str) -> Job:
        if not self.may_share(corpus):
            raise InputError(f"{corpus} is licensed; to export its text, set share_licensed")
        return self.job(
            "export", datasets=self.all_datasets(corpus), layers=self.layer_files(corpus)
        )

    @once
    def report(self) -> Job:
        templates = [self.template(f"report.{kind}") for kind in ("html", "css", "js")]
        return self.job(
            "report",
            preset=Given(
                self.config.preset, [templates, self.with_published(self.config.preset).mark]
            ),
            parts=[
                {
                    **self.errors(corpus).arguments,
                    "section": self.section(corpus),
                    "layers": self.layer_files(corpus, {"attributes", "paragraphs"}),
                    "may_share": self.may_share(corpus),
                }
                for corpus in filter(self.is_available, self.corpora)
            ],
            waiting=[
                self.section(corpus) for corpus in self.corpora if not self.is_available(corpus)
            ],
            studies=[
                self._study_section(name) for own in self.human_tables().values() for name in own
            ],
            benchmarks=self.paths.benchmarks,
        )

    @once
    def ablation(self, corpus: str) -> Job:
        runs = ["ranker", *(f"ranker.without-{part}" for part in _ABLATED)]
        return self.job(
            "ablation",
            section=self.section(corpus, with_systems=False),
            protocol=self.protocol(corpus),
            scores=[[run, self.scores_file(corpus, "dev", run)] for run in runs],
        )
