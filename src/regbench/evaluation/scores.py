"""One system's counts on one split, summed for each group of documents."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from regbench.discourse import Document
from regbench.evaluation.metric import Metric
from regbench.storage.files import read_record, write_record


def topic_of(document: Document) -> str:
    """Name the entity that a text's triples are about: the subject that is no triple's object."""
    triples = [line.split(" | ") for line in document.metadata.get("triples", "").splitlines()]
    subjects = [triple[0].strip() for triple in triples if len(triple) == 3]
    objects = {triple[-1].strip() for triple in triples}
    return min(subjects, key=lambda subject: subject in objects, default="")


@dataclass(frozen=True)
class Scores:
    groups: list[str]
    subsets: list[str]  # of each group
    columns: list[str]
    counts: NDArray[np.float64]  # [groups, columns]
    data: str = ""  # a digest of the answers
    topics: dict[str, str] = field(default_factory=dict)  # of the groups that have one

    @classmethod
    def of(cls, counted: Iterable[tuple[Document, Mapping[str, float]]]) -> "Scores":
        sums: dict[tuple[str, str], Counter[str]] = {}
        topics = {}
        for document, counts in counted:
            if topic := topic_of(document):
                topics[document.group_id] = topic
            sums.setdefault((document.group_id, document.subset), Counter()).update(counts)
        columns = sorted({name for counts in sums.values() for name in counts})
        rows = [[counts[name] for name in columns] for counts in sums.values()]
        groups, subsets = [g for g, _ in sums], [s for _, s in sums]
        return cls(groups, subsets, columns, np.array(rows, dtype=float), topics=topics)

    def within(self, subset: str) -> NDArray[np.float64]:
        return self.counts if subset == "all" else self.counts[np.array(self.subsets) == subset]

    def by_unit(self, subset: str) -> NDArray[np.float64]:
        """Sum the counts for each unit of resampling: a topic, or else a group by itself."""
        counts = self.within(subset)
        if not self.topics:
            return counts
        groups = (g for g, s in zip(self.groups, self.subsets, strict=True) if subset in ("all", s))
        names = [f"topic {self.topics[g]}" if g in self.topics else f"group {g}" for g in groups]
        units, unit_of_group = np.unique(names, return_inverse=True)
        sums = np.zeros((len(units), len(self.columns)))
        np.add.at(sums, unit_of_group, counts)
        return sums

    def values(self, metrics: Mapping[str, Metric], subset: str = "all") -> dict[str, float]:
        totals = dict(zip(self.columns, self.within(subset).sum(axis=0), strict=True))
        return {name: float(m(totals)) for name, m in metrics.items() if m.applies_to(totals)}

    def with_columns(self, columns: list[str]) -> "Scores":
        """Return the scores with these columns, of which the new ones are zero."""
        counts = np.zeros((len(self.groups), len(columns)))
        counts[:, [columns.index(name) for name in self.columns]] = self.counts
        return replace(self, columns=columns, counts=counts)

    def save(self, path: Path) -> None:
        write_record(path, "scores", {**vars(self), "counts": self.counts.tolist()})

    @classmethod
    def load(cls, path: Path) -> "Scores":
        stored = read_record(path, "scores")
        return cls(**{**stored, "counts": np.array(stored["counts"], dtype=float)})
