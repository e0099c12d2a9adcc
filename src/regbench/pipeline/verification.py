"""Holding the systems that a run has trained against the stored runs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from regbench.discourse import Document, Prediction
from regbench.evaluation.chance import chance_interval
from regbench.evaluation.protocols import PROTOCOLS, count
from regbench.pipeline.config.project import Project
from regbench.storage.data_digests import data_difference, data_digests
from regbench.storage.datasets import read_dataset
from regbench.storage.predictions import read_predictions
from regbench.storage.receipts import read_receipt
from regbench.storage.stored_runs import StoredRun, answers_digest
from regbench.systems.runs import system_of, with_first_seed

SAME, WITHIN_CHANCE, DIFFERENT = "the same", "within chance", "different"
# In points, where one seed is stored: for a system without a seed, one with, and a network.
_TOLERANCES = (0.5, 2.0, 10.0)


class Row(NamedTuple):
    corpus: str
    system: str
    runs: list[Path]  # its predictions, one file for each seed


class Verdict(NamedTuple):
    corpus: str
    system: str
    outcome: str
    evidence: str


def trained_rows(project: Project, split: str) -> Iterator[Row]:
    """Yield the built-in rows that were trained in the results folder and that are stored too."""
    results, stored = project.results, project.stored
    for corpus in project.config.corpora:
        by_system: dict[str, list[Path]] = {}
        for path in sorted((results / corpus / "predictions" / split).glob("*.tsv")):
            is_seed = with_first_seed(path.stem) == system_of(path.stem)
            is_restored = (results / f"receipts/{corpus}/restore/{split}/{path.stem}.json").exists()
            if is_seed and not is_restored and stored.is_built_in(system_of(path.stem)):
                by_system.setdefault(system_of(path.stem), []).append(path)
        for system, runs in by_system.items() if corpus in project.available else ():
            if all(map(Path.is_file, stored.files(corpus, system))):
                yield Row(corpus, system, runs)


class Verifier:
    def __init__(self, project: Project, split: str, systems: int) -> None:
        self._project, self._split, self._systems = project, split, systems
        self._documents: dict[str, list[Document]] = {}
        self._digests: dict[str, dict[str, str]] = {}

    def _dataset(self, corpus: str) -> list[Document]:
        if corpus not in self._documents:
            path = self._project.results / corpus / f"dataset/{self._split}.parquet"
            self._documents[corpus] = read_dataset(path, layers=[])
        return self._documents[corpus]

    def _data(self, part: str, corpus: str) -> dict[str, str]:
        if part not in self._digests:
            results = self._project.results
            splits = (results / part).glob("dataset/*.parquet")
            self._digests[part] = data_digests(
                [*splits, *(results / corpus).glob("dataset/*.json")]
            )
        return self._digests[part]

    def _causes(self, row: Row) -> tuple[list[str], list[str]]:
        """List what differs in data and settings, and then in the libraries and the processor."""
        project, causes, tools = self._project, [], []
        for part in project.trained_on(row.corpus):
            record = project.stored.record(project.stored.file(part, row.system))
            today = self._data(part, row.corpus)
            # A split that this run had no need of was not built.
            built = {name: mark for name, mark in record.data.items() if name in today}
            causes.append(data_difference(built, today))
            causes.append(project.stored.other_settings(record, project.settings(part, row.system)))
            for run in row.runs:
                receipt = read_receipt(project.results / f"receipts/{part}/train/{run.stem}.json")
                if receipt is None:
                    causes.append(f"no receipt says how {run.stem} was trained on {part}")
                    continue
                causes.append(project.stored.other_settings(record, receipt.settings["settings"]))
                tools += _other_tools(record, receipt.libraries | receipt.made_with)
        return list(dict.fromkeys(filter(None, causes))), list(dict.fromkeys(tools))

    def _scores(self, row: Row, runs: Sequence[dict[str, Prediction]]) -> list[float]:
        name = self._project.format(row.corpus).protocol
        headline = {PROTOCOLS[name].headline: PROTOCOLS[name].metrics[PROTOCOLS[name].headline]}
        counts = (count(name, self._dataset(row.corpus), run) for run in runs)
        return [score for counted in counts for score in counted.values(headline).values()]

    def verdict(self, row: Row) -> Verdict:
        """Say whether a row is the stored one, could be another seed of it, or is neither."""
        causes, tools = self._causes(row)
        if causes:
            return Verdict(row.corpus, row.system, DIFFERENT, "; ".join(causes + tools))
        ours = [read_predictions(path, self._dataset(row.corpus)) for path in row.runs]
        datasets = list(map(self._dataset, self._project.trained_on(row.corpus)))
        theirs = self._project.stored.predictions(row.corpus, row.system, self._split, datasets)
        if set(map(answers_digest, ours)) <= set(map(answers_digest, theirs)):
            return Verdict(row.corpus, row.system, SAME, "")
        protocol = PROTOCOLS[self._project.format(row.corpus).protocol]
        entry = self._project.systems[row.system]
        is_distance = protocol.metrics[protocol.headline].lower_is_better  # from 0 to 1
        tolerance = _TOLERANCES[entry.seeded + entry.is_network] / (100 if is_distance else 1)
        low, high = chance_interval(self._scores(row, theirs), len(ours), self._systems, tolerance)
        score, style = fmean(self._scores(row, ours)), ".3f" if is_distance else ".2f"
        evidence = (
            f"{protocol.headline} {score:{style}}, where chance allows "
            f"{max(low, 0):{style}} to {min(high, 100):{style}}"
        )
        if low <= score <= high:
            return Verdict(row.corpus, row.system, WITHIN_CHANCE, evidence)
        return Verdict(row.corpus, row.system, DIFFERENT, "; ".join([evidence, *tools]))


def _other_tools(record: StoredRun, today: dict[str, str]) -> list[str]:
    recorded = record.libraries | record.made_with
    return [
        f"{name} is {today[name]} and was {value}"
        for name, value in recorded.items()
        if today.get(name, value) != value
    ]
