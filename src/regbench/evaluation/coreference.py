"""MUC, B-cubed and entity-based CEAF, as the official CoNLL-2012 scorer computes them."""

from collections import Counter
from collections.abc import Collection, Container, Hashable, Iterable, Sequence
from statistics import fmean
from typing import TypeVar

import numpy as np

from regbench.evaluation.metric import Counts, Metric, ratio

Item = TypeVar("Item", bound=Hashable)
Partition = Sequence[Collection[Hashable]]  # chains of mentions
CHAIN_METRICS = {"muc": "MUC", "b_cubed": "B-cubed", "ceaf": "CEAF"}  # with their headings
CRA = "cra"
CRA_COLUMNS = ("cra_sum", "cra_texts")  # the chapter takes the mean of single texts' scores
IDENTIFIED = "identified"
IDENTIFIED_COLUMNS = ("identified_slots", "resolved_slots")  # the first is a mean over resolvers
RESOLVER_COLUMNS = (*IDENTIFIED_COLUMNS, *CRA_COLUMNS)
RESOLVER_METRICS = {
    IDENTIFIED: Metric(
        ratio(*IDENTIFIED_COLUMNS), "Identified", "Identified references", column_group=3
    ),
    CRA: Metric(
        ratio(*CRA_COLUMNS, scale=1), "CRA", "Coreference resolver accuracy", column_group=3
    ),
}
ORIGINAL = (
    "_original"  # stands for the texts as their authors wrote them; no system can be so named
)


def without_repeats(
    chains: Iterable[Iterable[Item]], among: Container[Hashable] | None = None
) -> list[list[Item]]:
    """Keep each mention, or each one that is in `among`, only where it first appears."""
    seen: set[Hashable] = set()
    partition: list[list[Item]] = []
    for chain in chains:
        partition.append([])
        for mention in chain:
            if mention not in seen:
                partition[-1].append(mention)
            if among is None or mention in among:
                seen.add(mention)
    return [chain for chain in partition if chain]


def _best_alignment(similarity: dict[tuple[int, int], float]) -> float:
    """Return the largest total of a one-to-one pairing of the chains that overlap."""
    from scipy.sparse import csr_array  # scipy is slow to import
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    if not similarity:
        return 0.0
    keys, responses = np.array(list(similarity), dtype=np.int32).T
    # The solver pairs every row and takes 0 for no edge, so each key chain also gets a spare
    # partner, and every weight is raised by 1.
    rows = np.arange(keys.max() + 1, dtype=np.int32)
    weights = np.concatenate([np.array(list(similarity.values())) + 1, np.ones(len(rows))])
    places = np.concatenate([keys, rows]), np.concatenate([responses, responses.max() + 1 + rows])
    paired = min_weight_full_bipartite_matching(csr_array((weights, places)), maximize=True)
    return sum(similarity.get((int(k), int(r)), 0.0) for k, r in zip(*paired, strict=True))


def chain_counts(key: Partition, response: Partition) -> dict[str, float]:
    """Return the numerators and denominators of each recall and precision, for one document.

    Repeats are treated as by the official scorer. The response's repeats of a true mention are
    dropped, and those of a false one each count. MUC and B-cubed credit a mention that the key
    repeats to the last chain that has it.
    """
    true_chain = {mention: number for number, chain in enumerate(key) for mention in chain}
    response = without_repeats(response, among=true_chain)
    chain_of = {mention: number for number, chain in enumerate(response) for mention in chain}
    found = [(k, chain_of[m], m) for k, chain in enumerate(key) for m in chain if m in chain_of]
    # These three counts, for each pair of chains, differ only if the key has repeats.
    shared = Counter((k, r) for k, r, _ in found)
    distinct = Counter((k, r) for k, r, _ in dict.fromkeys(found))
    credited = Counter((k, r) for k, r, m in dict.fromkeys(found) if true_chain[m] == k)
    links = sum(size - 1 for size in credited.values())
    aligned = _best_alignment(
        {(k, r): 2 * size / (len(key[k]) + len(response[r])) for (k, r), size in shared.items()}
    )
    counts: dict[str, float] = {}
    for side, (measure, chains) in enumerate([("recall", key), ("precision", response)]):
        mentions = sum(map(len, chains))
        overlap = sum(n * distinct[pair] / len(chains[pair[side]]) for pair, n in credited.items())
        fractions = {
            "muc": (links, mentions - len(chains)),
            "b_cubed": (overlap, mentions),
            "ceaf": (aligned, len(chains)),
        }
        for metric, (part, whole) in fractions.items():
            counts[f"{metric}_{measure}_part"], counts[f"{metric}_{measure}_whole"] = part, whole
    return counts


def chain_scores(counts: Counts) -> dict[str, float]:
    """Return each metric's F1, their mean, and each recall and precision, from 0 to 100."""
    f1: dict[str, float] = {}
    details: dict[str, float] = {}
    for metric in CHAIN_METRICS:
        names = f"{metric}_recall", f"{metric}_precision"
        recall, precision = (float(ratio(f"{n}_part", f"{n}_whole")(counts)) for n in names)
        f1[metric] = 2 * recall * precision / (recall + precision) if recall else 0.0
        details.update(zip(names, (recall, precision), strict=True))
    return f1 | {CRA: fmean(f1.values())} | details
