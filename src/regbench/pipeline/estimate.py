"""What the rows of `llm` have still to send, for the target `estimate`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from regbench.evaluation.trials import trial_documents
from regbench.pipeline.config.project import Project, whole_corpus
from regbench.storage.datasets import read_dataset
from regbench.systems.base import load_model
from regbench.systems.llm.settings import Limits
from regbench.systems.llm.system import Estimate, Llm


def estimate_lines(project: Project, cases: Sequence[Mapping[str, Any]]) -> list[str]:
    """Say what each case has still to send. A case is a `corpus`, a `split` and a row's `run`."""
    lines = []
    by_row: dict[str, list[Estimate]] = {}
    budgets: dict[str, Limits] = {}
    for case in cases:
        corpus, split, row = case["corpus"], case["split"], case["run"]
        system = load_model(Llm, project.results / corpus / "models" / row)
        assert isinstance(system, Llm)
        estimate = _estimate(project, corpus, split, system)
        by_row.setdefault(row, []).append(estimate)
        budgets[row] = system.settings.budget
        lines.append(f"{row} on {corpus} {split}: {estimate}.")
    for row, estimates in by_row.items():
        total = Estimate(*map(sum, zip(*estimates, strict=True)))
        if len(estimates) > 1:
            lines.append(f"{row} in all: {total}.")
        if limit := budgets[row].exceeded_by(total.requests, total.tokens):
            lines.append(f"{row} will stop at its budget of {limit}.")
    return lines or ["No corpus has a row of llm, so no request will be sent."]


def _estimate(project: Project, corpus: str, split: str, system: Llm) -> Estimate:
    def dataset(name: str, file: str) -> Path:
        return project.results / name / "dataset" / file

    seed, whole = project.config.evaluation.seed, whole_corpus(corpus)
    wanted = {"attributes", "paragraphs"}.intersection(project.format(corpus).layers)
    layers = [dataset(whole, f"{layer}.json") for layer in sorted(wanted)]
    documents = read_dataset(dataset(corpus, f"{split}.parquet"), layers)
    if limit := system.settings.limit:
        everything = read_dataset(dataset(whole, f"{split}.parquet"), layers=[])
        documents = trial_documents(everything, limit, seed, among=documents)
    return system.estimate(documents)
