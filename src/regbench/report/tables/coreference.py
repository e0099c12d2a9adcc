"""Each resolver's part in `cra`, and how well the resolvers read the original texts."""

from statistics import fmean

from regbench.evaluation.coreference import CHAIN_METRICS, CRA, ORIGINAL
from regbench.evaluation.results import ResolverScore
from regbench.report.notes import (
    change_notes,
    cra_notes,
)
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import Section
from regbench.report.table import Block, Cell, Table

_HEADINGS = CHAIN_METRICS | {CRA: "mean"}


def _resolver_block(section: Section) -> Block:
    comparison = section.comparison
    titles = {ORIGINAL: "Original texts"} | section.titles
    values = {(s.system, s.resolver, s.metric): s.value for s in comparison.resolvers}
    columns = list(dict.fromkeys((s.resolver, s.metric) for s in comparison.resolvers))
    rows = []
    for system in dict.fromkeys(score.system for score in comparison.resolvers):
        mean = fmean(values[system, r, metric] for r, metric in columns if metric == CRA)
        figures = [*(values[system, *column] for column in columns), mean]
        rows.append([Cell(titles[system]), *(Cell(f"{figure:.2f}") for figure in figures)])
    header = ["System", *(f"{resolver} {_HEADINGS[metric]}" for resolver, metric in columns), "CRA"]
    heading = f"{section.title} {section.set_title}, F1 of each resolver"
    return Block(heading, header, rows, cra_notes(section, comparison))


def _add(table: Table, section: Section) -> None:
    if not section.comparison.resolvers:
        note = "No entity has two slots in one text, or no system gives words."
        table.blocks.append(Block(f"{section.title}: nothing to resolve", notes=[note]))
        return
    table.blocks.append(_resolver_block(section))
    table.blocks[-1].notes += change_notes(section)
    table.records += [
        [section.name, section.split_title, s.system, s.resolver, s.metric, s.value, s.texts]
        for s in section.comparison.resolvers
    ]


COREFERENCE = TableRecord(
    name="coreference",
    caption="Coreference resolver accuracy",
    fill=each_corpus(_add),
    columns=["corpus", "split", *ResolverScore.__struct_fields__],
    covers=lambda section: section.has_resolvers,
    chapter="Coreference resolvers",
    excerpt=lambda section: [_resolver_block(section)] if section.comparison.resolvers else [],
    position=20,
)
