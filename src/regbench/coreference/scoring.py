"""Scoring every resolver on every system's texts, and adding `cra` to the other metrics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from regbench.coreference.conll import Part, check_same_documents, conll_name, parse_conll
from regbench.coreference.finished_texts import FinishedText
from regbench.coreference.matching import count_unnamed, score_text
from regbench.coreference.resolver import Chains, words_of
from regbench.discourse import Document
from regbench.errors import InputError
from regbench.evaluation.coreference import CHAIN_METRICS, CRA, CRA_COLUMNS
from regbench.evaluation.metric import ratio
from regbench.evaluation.scores import Scores
from regbench.language.registry import ENGLISH
from regbench.language.spacing import pieces
from regbench.storage.decoding import read_text
from regbench.storage.files import read_record, write_record

_METRICS = (*CHAIN_METRICS, CRA)
_UNNAMED_COLUMNS = ("unnamed_entities", "entities")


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
) -> Scores:
    """Sum the scores of a run's single texts, for each resolver and for their mean."""
    total, number = CRA_COLUMNS

    def counts(name: str) -> dict[str, float]:
        sums = dict.fromkeys(
            [*CRA_COLUMNS, *(f"{r}/{m}" for r in by_resolver for m in _METRICS)], 0.0
        )
        sums |= zip(_UNNAMED_COLUMNS, count_unnamed(texts[name]), strict=True)
        for resolver, chains in by_resolver.items():
            if scores := score_text(texts[name], chains[name]):
                sums |= {f"{resolver}/{metric}": scores[metric] for metric in _METRICS}
                sums[number] = 1
        return sums | {total: fmean(sums[f"{resolver}/{CRA}"] for resolver in by_resolver)}

    return Scores.of((document, counts(document.id)) for document in documents)


@dataclass(frozen=True)
class ChainScores:
    """The resolvers' scores on all the runs of one corpus."""

    resolvers: list[str]
    runs: dict[str, Scores]  # those that have words, and the original texts

    def texts(self, run: str) -> int:
        """Count the run's texts that have anything to resolve."""
        scores = self.runs[run]
        return int(scores.counts[:, scores.columns.index(CRA_COLUMNS[1])].sum())

    def by_resolver(self, run: str) -> dict[tuple[str, str], float]:
        """Return the run's mean score over its texts, by resolver and metric."""
        scores = self.runs[run]
        means = dict(zip(scores.columns, scores.counts.sum(axis=0) / self.texts(run), strict=True))
        return {(r, m): float(means[f"{r}/{m}"]) for r in self.resolvers for m in _METRICS}

    def unnamed(self, run: str) -> float:
        """Return the percentage of the scored entities that the run writes only as pronouns."""
        scores = self.runs[run]
        sums = dict(zip(scores.columns, scores.counts.sum(axis=0), strict=True))
        return float(ratio(*_UNNAMED_COLUMNS)(sums))

    def joined(self, run: str, others: Scores) -> Scores:
        """Add the counts of `cra`, if the run has any, to its other counts."""
        if run not in self.runs or not self.texts(run):
            return others
        ours = self.runs[run]
        rows = dict(zip(zip(ours.groups, ours.subsets, strict=True), ours.counts, strict=True))
        added = np.array([rows[key] for key in zip(others.groups, others.subsets, strict=True)])
        counts = np.hstack([others.counts, added[:, list(map(ours.columns.index, CRA_COLUMNS))]])
        return replace(others, columns=[*others.columns, *CRA_COLUMNS], counts=counts)

    def save(self, path: Path) -> None:
        runs = {run: vars(s) | {"counts": s.counts.tolist()} for run, s in self.runs.items()}
        write_record(path, "chain scores", {"resolvers": self.resolvers, "runs": runs})

    @classmethod
    def load(cls, path: Path) -> "ChainScores":
        stored = read_record(path, "chain scores")
        runs = {
            run: Scores(**scores | {"counts": np.array(scores["counts"], dtype=float)})
            for run, scores in stored["runs"].items()
        }
        return cls(stored["resolvers"], runs)
