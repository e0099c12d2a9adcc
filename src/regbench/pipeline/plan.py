"""The whole plan, and its default targets."""

import json
import subprocess
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import PackageNotFoundError, distribution, version

import msgspec

from regbench import __version__
from regbench.corpora.sources import SOURCES
from regbench.discourse import SPLITS
from regbench.pipeline.analysis import AnalysisPlan
from regbench.pipeline.job import Job
from regbench.pipeline.paths import workflow_home
from regbench.pipeline.planner import once

TABLE_FORMATS = ("md", "tex", "csv")
_SCORING_LIBRARIES = ("snakemake", "spacy", "sacrebleu", "rapidfuzz", "scipy")


def _commit() -> str | None:
    """Of the checkout, or of the repository that pip installed from."""
    with suppress(OSError, subprocess.CalledProcessError):
        if (workflow_home() / ".git").exists():
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            return subprocess.check_output(command, cwd=workflow_home(), text=True).strip()
    with suppress(PackageNotFoundError, KeyError):
        origin = json.loads(distribution("regbench").read_text("direct_url.json") or "{}")
        return str(origin["vcs_info"]["commit_id"])
    return None


class Plan(AnalysisPlan):
    def targets(self) -> list[str]:
        stems = [self.paths.table.format(table=t) for t in (*self.tables(), *self.human_tables())]
        targets = [f"{stem}.{suffix}" for stem in stems for suffix in TABLE_FORMATS]
        for corpus in filter(self.is_available, self.corpora):
            place = {"corpus": corpus, "split": self.config.evaluation.split}
            targets += [f"{self.paths.errors.format(**place)}.{suffix}" for suffix in TABLE_FORMATS]
            if self.corpora[corpus].format != "webnlg" and self.may_share(corpus):
                targets.append(self.paths.example.format(**place))
            if self.protocol(corpus) == "geval" and self.running(corpus):
                targets.append(self.paths.grec_xml.format(**place))
        return [*targets, self.paths.report, self.paths.provenance]

    @once
    def provenance(self) -> Job:
        corpora = list(filter(self.is_available, self.corpora))
        return self.job(
            "provenance",
            run={
                "regbench": __version__,
                "commit": _commit(),
                "versions": {name: version(name) for name in _SCORING_LIBRARIES},
                "config": msgspec.to_builtins(self.config) | {"mirror": None},  # it changes nothing
                "sources": {name: asdict(source) for name, source in SOURCES.items()},
            },
            data=[self.dataset_file(c, split) for c in corpora for split in SPLITS]
            + [layer for corpus in corpora for layer in self.layer_files(corpus)],
            models=[
                self.model_file(corpus, run)
                for corpus in corpora
                for system in self.running(corpus)
                for run in self.runs(corpus, system)
            ],
        )

    def check(self) -> None:
        """Plan the default run now, so that a fault is told plainly and before any job starts."""
        self.check_fixes()
        for table in self.tables():
            self.table(table)
        for table in self.human_tables():
            self.human_table(table)
        self.report()
