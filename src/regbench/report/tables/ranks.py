"""Where the measures disagree: each system's rank by strings, by forms and by resolvers."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import correlation
from typing import NamedTuple

from regbench.evaluation.coreference import CRA, IDENTIFIED
from regbench.evaluation.forms import FORM_ACCURACY
from regbench.evaluation.results import Comparison
from regbench.report import names
from regbench.report.notes import change_notes
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import Section
from regbench.report.stored_notes import stored_rows_notes
from regbench.report.table import Block, Cell, Table


class Ranking(NamedTuple):
    measure: str
    metric: str
    values: dict[str, float]  # by system

    def rank(self, system: str) -> int:
        """Rank a system. Systems whose printed scores are equal share the better rank."""
        printed = round(self.values[system], 2)
        return 1 + len([value for value in self.values.values() if round(value, 2) > printed])

    def leads(self, system: str) -> bool:
        """Tell whether a system ranks first. None does if all are equal."""
        return self.rank(system) == 1 and any(self.rank(other) > 1 for other in self.values)


def rankings_of(section: Section, comparison: Comparison) -> list[Ranking]:
    """Rank the systems that have every measure by each, unless there is only one measure.

    That leaves out the networks, which choose no form.
    """
    if not section.scoring.has_words:
        return []
    metrics = {"strings": section.scoring.headline, "forms": FORM_ACCURACY}
    metrics |= {"identification": IDENTIFIED, "CRA": CRA}
    values: dict[str, dict[str, float]] = {metric: {} for metric in metrics.values()}
    for result in comparison.results:
        if result.subset == "all" and result.metric in values and result.value is not None:
            values[result.metric][result.system] = result.value
    scored = {measure: metric for measure, metric in metrics.items() if values[metric]}
    if len(scored) < 2:
        return []
    first, *others = (values[metric] for metric in scored.values())
    systems = [system for system in first if all(system in other for other in others)]
    systems = [system for system in systems if system not in section.networks]
    return [
        Ranking(measure, metric, {system: values[metric][system] for system in systems})
        for measure, metric in scored.items()
    ]


def _mid_ranks(values: Mapping[str, float]) -> list[float]:
    ordered = sorted(values.values())
    return [ordered.index(value) + ordered.count(value) / 2 for value in values.values()]


def _agreement_notes(rankings: Sequence[Ranking]) -> list[str]:
    varied = [r for r in rankings if len(r.values) > 2 and len(set(r.values.values())) > 1]
    pairs = [
        f"{a.measure} and {b.measure} {correlation(_mid_ranks(a.values), _mid_ranks(b.values)):.2f}"
        for a, b in combinations(varied, 2)
    ]
    return [f"Spearman's rank correlation over the systems: {'; '.join(pairs)}."] if pairs else []


def rank_blocks(section: Section, comparison: Comparison) -> list[Block]:
    """Return the block of ranks, or no block if there is nothing to compare."""
    rankings = rankings_of(section, comparison)
    if not rankings or len(rankings[0].values) < 2:
        return []
    rows = []
    for system in sorted(rankings[0].values, key=rankings[0].rank):
        ranks = [ranking.rank(system) for ranking in rankings]
        cells = [
            Cell(str(rank), aside=f"{ranking.values[system]:.2f}", bold=ranking.leads(system))
            for rank, ranking in zip(ranks, rankings, strict=True)
        ]
        rows.append([Cell(section.titles[system]), *cells, Cell(str(max(ranks) - min(ranks)))])
    scores = ", ".join(names.in_a_sentence(ranking.metric) for ranking in rankings)
    reading = (
        f"In brackets: the score behind the rank ({scores}). A rank is no test: systems that stand "
        "close together may not differ significantly."
    )
    if section.networks:
        reading += " The networks choose no form, so they are left out."
    header = ["System", *(f"By {ranking.measure}" for ranking in rankings), "Ranks apart"]
    heading = f"{section.title} {section.set_title}, ranks by each measure"
    notes = [reading, *_agreement_notes(rankings)]
    return [Block(heading, header, rows, notes, is_open=True)]


def _add(table: Table, section: Section) -> None:
    comparison = section.comparison
    blocks = rank_blocks(section, comparison) or [Block(f"{section.title}: nothing to rank")]
    blocks[0].notes += stored_rows_notes(section) + change_notes(section)
    table.blocks += blocks
    table.records += [
        [section.name, section.split_title, system, ranking.metric, value, ranking.rank(system)]
        for ranking in rankings_of(section, comparison)
        for system, value in ranking.values.items()
    ]


RANKS = TableRecord(
    description="Each non-neural system's rank by strings, by forms and by the resolvers, and "
    "how the measures correlate.",
    name="ranks",
    caption="Where the measures disagree",
    fill=each_corpus(_add),
    columns=["corpus", "split", "system", "metric", "value", "rank"],
    covers=lambda section: section.is_transferable,
    chapter="Ranks",
    excerpt=lambda section: rank_blocks(section, section.comparison),
    position=10,
)
