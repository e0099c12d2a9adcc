"""Scoring every resolver on every system's texts, and adding that to the other metrics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from regbench.coreference.conll import Part, check_same_documents, conll_name, parse_conll
from regbench.coreference.finished_texts import FinishedText
from regbench.coreference.identification import are_identified
from regbench.coreference.matching import score_text
from regbench.coreference.naming import Names
from regbench.coreference.resolver import Chains, words_of
from regbench.discourse import Document
from regbench.errors import InputError
from regbench.evaluation.coreference import (
    CHAIN_METRICS,
    CRA,
    CRA_COLUMNS,
    IDENTIFIED,
    IDENTIFIED_COLUMNS,
    RESOLVER_COLUMNS,
)
from regbench.evaluation.scores import Scores
from regbench.language.registry import ENGLISH
from regbench.language.spacing import pieces
from regbench.storage.decoding import read_text
from regbench.storage.files import read_record, write_record

# The count that each metric's sum is divided by, and its scale.
_METRICS = dict.fromkeys([*CHAIN_METRICS, CRA], (CRA_COLUMNS[1], 1))
_METRICS[IDENTIFIED] = IDENTIFIED_COLUMNS[1], 100


def read_chains(path: Path, texts: Mapping[str, FinishedText], source: Path) -> dict[str, Chains]:
    """Read a resolver's output on `source`, the file of `texts`, into chains by document id."""
    if not path.is_file():
        raise InputError(f"does not exist; it should be the resolver's output on {source}", path)
    parts = parse_conll(read_text(path), path)
    wanted = {conll_name(name): Part(text=finished.text) for name, finished in texts.items()}
    check_same_documents(wanted, parts, str(source), path)
    for name, part in parts.items():
        pairs = zip(words_of(part.text), words_of(wanted[name].text), strict=True)
        for number, (theirs, ours) in enumerate(pairs, 1):
            if theirs != ours and pieces(theirs, ENGLISH) != pieces(ours, ENGLISH):
                cause = f"word {number:,} of {name} is {theirs!r} here and {ours!r} in {source}"
                raise InputError(f"{cause}; run the resolver on that file", path, part.line)
    return {name: parts[conll_name(name)].chains for name in texts}


def count_run(
    documents: Sequence[Document],
    texts: Mapping[str, FinishedText],
    by_resolver: Mapping[str, Mapping[str, Chains]],
) -> tuple[Scores, dict[str, float]]:
    """Sum the scores of a run's single texts, for each resolver and for their mean.

    Also return, for each slot, the share of the resolvers that identify it.
    """
    by_slot: dict[str, float] = {}
    (cra_sum, cra_texts), (identified, slots) = CRA_COLUMNS, IDENTIFIED_COLUMNS

    def counts(document: Document) -> dict[str, float]:
        text, names = texts[document.id], Names(document)
        sums = {f"{resolver}/{metric}": 0.0 for resolver in by_resolver for metric in _METRICS}
        sums |= {cra_texts: 0, slots: len(text.targets)}
        for resolver, chains in by_resolver.items():
            found = are_identified(text, chains[document.id], names)
            sums[f"{resolver}/{IDENTIFIED}"] = sum(found)
            for slot, is_found in zip(text.target_ids, found, strict=True):
                by_slot[slot] = by_slot.get(slot, 0) + is_found / len(by_resolver)
            if scores := score_text(text, chains[document.id]):
                sums |= {f"{resolver}/{m}": scores[m] for m in (*CHAIN_METRICS, CRA)}
                sums[cra_texts] = 1
        for column, metric in ((cra_sum, CRA), (identified, IDENTIFIED)):
            sums[column] = fmean(sums[f"{resolver}/{metric}"] for resolver in by_resolver)
        return sums

    return Scores.of((document, counts(document)) for document in documents), by_slot


@dataclass(frozen=True)
class ChainScores:
    """The resolvers' scores on all the runs of one corpus."""

    resolvers: list[str]
    runs: dict[str, Scores]  # those that have words, and the original texts
    identified: dict[str, dict[str, float]] = field(default_factory=dict)  # by run and slot

    def texts(self, run: str) -> int:
        """Count the run's texts that have anything to resolve."""
        scores = self.runs[run]
        return int(scores.counts[:, scores.columns.index(CRA_COLUMNS[1])].sum())

    def by_resolver(self, run: str) -> dict[tuple[str, str], float]:
        """Return the run's scores by resolver and metric."""
        scores = self.runs[run]
        sums = dict(zip(scores.columns, scores.counts.sum(axis=0).tolist(), strict=True))
        return {
            (resolver, metric): scale * sums[f"{resolver}/{metric}"] / sums[whole]
            for resolver in self.resolvers
            for metric, (whole, scale) in _METRICS.items()
        }

    def joined(self, run: str, others: Scores) -> Scores:
        """Add the counts of `identified` and `cra`, if the run has any, to its other counts."""
        if run not in self.runs or not self.texts(run):
            return others
        ours = self.runs[run]
        rows = dict(zip(zip(ours.groups, ours.subsets, strict=True), ours.counts, strict=True))
        added = np.array([rows[key] for key in zip(others.groups, others.subsets, strict=True)])
        wanted = [ours.columns.index(name) for name in RESOLVER_COLUMNS]
        counts = np.hstack([others.counts, added[:, wanted]])
        return replace(others, columns=[*others.columns, *RESOLVER_COLUMNS], counts=counts)

    def save(self, path: Path) -> None:
        runs = {run: vars(s) | {"counts": s.counts.tolist()} for run, s in self.runs.items()}
        write_record(path, "chain scores", vars(self) | {"runs": runs})

    @classmethod
    def load(cls, path: Path) -> "ChainScores":
        stored = read_record(path, "chain scores")
        runs = {
            run: Scores(**scores | {"counts": np.array(scores["counts"], dtype=float)})
            for run, scores in stored["runs"].items()
        }
        return cls(stored["resolvers"], runs, stored.get("identified", {}))
