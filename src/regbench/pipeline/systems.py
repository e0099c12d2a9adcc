"""The plan from datasets to scores.

A run is a system with one seed: `att-meta` for the first seed, `att-meta.seed-2` for a further one.
The sweep has `att-meta.k-3` for a context of three sentences, and the ablation has
`ranker.without-memory`.
"""

from functools import cached_property
from pathlib import Path
from typing import Any

from regbench.pipeline.config import Plugin
from regbench.pipeline.data import DataPlan
from regbench.pipeline.job import Given, Job, Made
from regbench.pipeline.planner import once
from regbench.pipeline.plugins import entry_of, plugins, source_files
from regbench.storage.files import digest
from regbench.systems.registry import SYSTEMS, SystemEntry

RUN_SUFFIX = r"(\.seed-\d+|\.k-\d+|\.without-[a-z]+)?"
HANDED_IN = {"human": "Corpus texts"}


def system_of(run: str) -> str:
    return run.partition(".")[0]


def _named_files(system: str, settings: dict[str, Any]) -> list[Path]:
    """Those that training reads besides the data: word vectors, or a pretrained model's folder."""
    if system == "plm" and (folder := Path(settings["model"]).expanduser()).is_dir():
        return sorted(filter(Path.is_file, folder.iterdir()))
    vectors = settings.get("vectors")  # a plugin may mean something else by it
    is_file = isinstance(vectors, str) and (system in SYSTEMS or Path(vectors).is_file())
    return [Path(str(vectors))] if vectors and is_file else []


class SystemPlan(DataPlan):
    @cached_property
    def plugins(self) -> dict[str, Plugin]:
        return plugins(self.config)

    @cached_property
    def systems(self) -> dict[str, SystemEntry]:
        return SYSTEMS | {name: entry_of(name, plugin) for name, plugin in self.plugins.items()}

    @once
    def _code(self, system: str) -> str:
        if system in self.plugins:
            files = source_files(self.plugins[system], self.digests)
            return digest([self.digests.file(file) for file in files])
        return self.digests.code([self.systems[system].target.rpartition(":")[0]])

    def systems_in_use(self) -> dict[str, SystemEntry]:
        listed = {name for corpus in self.corpora.values() for name in corpus.systems}
        return {name: entry for name, entry in self.systems.items() if name in listed}

    def threads(self, system: str) -> int:
        entry = self.systems[system]
        return self.config.neural_threads if entry.env == "neural" else entry.threads

    def env(self, system: str) -> str:
        name = self.systems[system].env
        return f"{name}-gpu" if name in ("neural", "plm") and self.config.gpu is True else name

    def settings(self, corpus: str, run: str) -> dict[str, Any]:
        name = system_of(run)
        settings = self.config.systems.get(name, {}) | self.corpora[corpus].settings.get(name, {})
        if ablated := run.partition(".without-")[2]:
            return settings | {"without": [ablated]}
        swept = run.partition(".k-")[2]
        return settings | {"context_sentences": int(swept)} if swept else settings

    def needs(self, corpus: str, run: str) -> set[str]:
        return self.systems[system_of(run)].needs(self.settings(corpus, run))

    def why_absent(self, corpus: str, system: str) -> str:
        """Why a system that the config lists cannot run on this corpus; empty if it can."""
        if "profiles" in self.needs(corpus, system) and "profiles" not in self.layer_names(corpus):
            return "it needs entity profiles, which this corpus does not have"
        if "alternatives" in self.needs(corpus, system) and self.protocol(corpus) != "geval":
            return "it chooses among alternatives, which only GREC's slots have"
        if (source := self.systems[system].trained_on) and not self.is_available(source):
            return f"it is trained on {source}, which is not enabled"
        return ""

    def protocol(self, corpus: str) -> str:
        return "geval" if self.corpora[corpus].format == "grec" else "same"

    def rows(self, corpus: str) -> list[str]:
        """The systems that run here, and those whose predictions are handed in."""
        return [*self.running(corpus), *self.corpora[corpus].predictions]

    def title(self, system: str) -> str:
        return (
            self.systems[system].title if system in self.systems else HANDED_IN.get(system, system)
        )

    def running(self, corpus: str) -> list[str]:
        listed = dict.fromkeys(self.corpora[corpus].systems)
        return [system for system in listed if not self.why_absent(corpus, system)]

    def runs(self, corpus: str, system: str) -> list[str]:
        if system in self.systems:
            further = list(self.config.seeds[1:]) if self.systems[system].seeded else []
        else:
            further = list(range(2, len(self.corpora[corpus].handed_in(system)) + 1))
        return [system, *(f"{system}.seed-{seed}" for seed in further)]

    def seed(self, run: str) -> int:
        if not self.systems[system_of(run)].seeded:
            return 1
        return int(run.partition(".seed-")[2] or self.config.seeds[0])

    def _system_job(self, kind: str, corpus: str, run: str, **arguments: Any) -> Job:
        entry = self.systems[system_of(run)]
        return self.job(
            kind,
            target=Given(entry.target, [entry.target, self._code(system_of(run))]),
            layers=self.layer_files(corpus, self.needs(corpus, run)),
            gpu=Given(self.config.gpu if entry.gpu else False),
            **arguments,
        )

    @once
    def train(self, corpus: str, run: str) -> Job:
        needs, settings = self.needs(corpus, run), self.settings(corpus, run)
        files = _named_files(system_of(run), settings)
        source = self.systems[system_of(run)].trained_on or corpus
        return self._system_job(
            "train",
            corpus,
            run,
            name=system_of(run),
            settings=Given(settings, [settings, [self.digests.file(file) for file in files]]),
            seed=self.seed(run),
            train=self.dataset_file(source, "train") if "train" in needs else None,
            dev=self.dataset_file(source, "dev") if "dev" in needs else None,
            checkpoint=Given(self.paths.checkpoint.format(corpus=corpus, run=run)),
            code_digest=self._code(system_of(run)),
        )

    def model_file(self, corpus: str, run: str) -> Made:
        return self.train(corpus, run).makes(self.paths.model.format(corpus=corpus, run=run))

    @once
    def predict(self, corpus: str, split: str, run: str) -> Job:
        model, dataset = self.model_file(corpus, run), self.dataset_file(corpus, split)
        return self._system_job("predict", corpus, run, model=model, dataset=dataset)

    def predictions_file(self, corpus: str, split: str, run: str) -> Made:
        path = self.paths.predictions.format(corpus=corpus, split=split, run=run)
        job = self.predict if system_of(run) in self.systems else self.hand_in
        return job(corpus, split, run).makes(path)

    @once
    def hand_in(self, corpus: str, split: str, run: str) -> Job:
        files = self.corpora[corpus].handed_in(system_of(run))
        path = Path(files[int(run.partition(".seed-")[2] or 1) - 1]).expanduser()
        file = Given(str(path), self._differences(path, False))
        return self.job(
            "hand_in",
            file=file,
            # By content, so that a renamed file is known. Older locks also go by its name.
            keys=[
                f"{self.config.preset}-{corpus}-{digest(mark)}"
                for mark in (sorted(file.mark.values()), file.mark)
            ],
            split=split,
            datasets=self.all_datasets(corpus),
            layers=self.layer_files(corpus),
        )

    @once
    def score(self, corpus: str, split: str, run: str) -> Job:
        predictions = self.predictions_file(corpus, split, run)
        return self.job(
            "score",
            protocol=self.protocol(corpus),
            dataset=self.dataset_file(corpus, split),
            predictions=predictions,
        )

    def scores_file(self, corpus: str, split: str, run: str) -> Made:
        path = self.paths.scores.format(corpus=corpus, split=split, run=run)
        return self.score(corpus, split, run).makes(path)

    @once
    def compare(self, corpus: str, split: str) -> Job:
        evaluation = self.config.evaluation
        return self.job(
            "compare",
            systems=[
                [
                    system,
                    [self.scores_file(corpus, split, run) for run in self.runs(corpus, system)],
                ]
                for system in self.rows(corpus)
            ],
            protocol=self.protocol(corpus),
            place={"corpus": corpus, "split": split},
            statistics=self.statistics_file(corpus),
            training={"preset": self.config.preset, "seeds": ",".join(map(str, self.config.seeds))},
            alpha=evaluation.alpha,
            resamples=evaluation.resamples,
            seed=evaluation.seed,
        )

    def comparison_file(self, corpus: str, split: str) -> Made:
        path = self.paths.comparison.format(corpus=corpus, split=split)
        return self.compare(corpus, split).makes(path)
