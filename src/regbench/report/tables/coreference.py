"""Each resolver's part in `identified` and `cra`, also on the original texts."""

from statistics import fmean

from regbench.evaluation.coreference import (
    CHAIN_METRICS,
    CRA,
    IDENTIFIED,
    ORIGINAL,
    RESOLVER_METRICS,
)
from regbench.evaluation.results import ResolverScore
from regbench.report.notes import (
    change_notes,
    cra_notes,
)
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import Section
from regbench.report.stored_notes import stored_rows_notes
from regbench.report.table import Block, Cell, Table

_HEADINGS = CHAIN_METRICS | {CRA: "CRA", IDENTIFIED: "identified"}


def _resolver_block(section: Section) -> Block:
    comparison = section.comparison
    titles = {ORIGINAL: "Original texts"} | section.titles
    values = {(s.system, s.resolver, s.metric): s.value for s in comparison.resolvers}
    columns = list(dict.fromkeys((s.resolver, s.metric) for s in comparison.resolvers))
    resolvers, rows = dict.fromkeys(resolver for resolver, _ in columns), []
    for system in dict.fromkeys(score.system for score in comparison.resolvers):
        figures = [values[system, *column] for column in columns]
        figures += [fmean(values[system, r, m] for r in resolvers) for m in RESOLVER_METRICS]
        rows.append([Cell(titles[system]), *(Cell(f"{figure:.2f}") for figure in figures)])
    header = ["System", *(f"{resolver} {_HEADINGS[metric]}" for resolver, metric in columns)]
    header += [metric.heading for metric in RESOLVER_METRICS.values()]
    heading = f"{section.title} {section.set_title}, by resolver"
    return Block(heading, header, rows, cra_notes(section, comparison))


def _add(table: Table, section: Section) -> None:
    if not section.comparison.resolvers:
        note = "No entity has two slots in one text, or no system gives words."
        table.blocks.append(Block(f"{section.title}: nothing to resolve", notes=[note]))
        return
    table.blocks.append(_resolver_block(section))
    table.blocks[-1].notes += stored_rows_notes(section) + change_notes(section)
    table.records += [
        [section.name, section.split_title, s.system, s.resolver, s.metric, s.value, s.texts]
        for s in section.comparison.resolvers
    ]


COREFERENCE = TableRecord(
    description="Each resolver's MUC, B-cubed, CEAF and `identified`, on each system's texts and "
    "on the original ones.",
    name="coreference",
    caption="What coreference resolvers make of the texts",
    fill=each_corpus(_add),
    columns=["corpus", "split", *ResolverScore.__struct_fields__],
    covers=lambda section: section.has_resolvers,
    chapter="Coreference resolvers",
    excerpt=lambda section: [_resolver_block(section)] if section.comparison.resolvers else [],
    position=20,
)
