"""Which tables a config has, and what each of them, the report and the method is made from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from regbench.errors import InputError
from regbench.pipeline.config.layer import suggestion
from regbench.pipeline.config.project import Project
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.rule_inputs.sections import (
    configured_section,
    section_on_disk,
    swept_sections,
)
from regbench.report.record import TableRecord, table_records
from regbench.report.section import COMPARISON, PARAGRAPHS, Section


@dataclass(frozen=True)
class PlannedTable:
    target: str  # where its record is, as module:NAME
    record: TableRecord
    sections: list[Section]


@dataclass(frozen=True)
class Plan:
    """The inputs and params of a rule that makes a table, the report or the method."""

    sections: list[Section]
    targets: Sequence[str] = ()  # the records that it loads

    def files(self) -> list[str]:
        """List the files of results that the job reads."""
        lists = [paths for section in self.sections for paths in section.files.values()]
        for study in (study for section in self.sections for study in section.studies):
            lists += [study.datasets, study.layers, study.predictions]
        lists += [run.scores for s in self.sections for sweep in s.sweeps for run in sweep.runs]
        return list(dict.fromkeys(str(path) for paths in lists for path in paths))

    def ratings(self) -> list[str]:
        """List the user's own files of ratings that the job reads."""
        return [file for s in self.sections for study in s.studies for file in study.design.ratings]

    def code(self) -> list[str]:
        """List the modules that the job loads by name, for its receipt."""
        return list(dict.fromkeys(target.partition(":")[0] for target in self.targets))

    def described(self) -> Any:
        """Return the sections as plain values, for the rule's params."""
        return msgspec.to_builtins(self.sections, enc_hook=str)


@cache
def planned_tables(project: Project) -> dict[str, PlannedTable]:
    """List by name every table that can be made. The first record to give a name keeps it."""
    sections = [
        replace(configured_section(project, corpus), sweeps=swept_sections(project, corpus))
        for corpus in project.corpora
    ]
    tables: dict[str, PlannedTable] = {}
    for target, record in table_records().items():
        for section in sections:
            for name in dict.fromkeys(record.names(section)):
                table = tables.setdefault(name, PlannedTable(target, record, []))
                if table.record is record:
                    studies = [s for s in section.studies if s.table == name]
                    sweeps = [s for s in section.sweeps if s.table == name]
                    table.sections.append(replace(section, studies=studies, sweeps=sweeps))
    return tables


def default_tables(project: Project) -> list[str]:
    """Name the tables that a run makes unless it is given targets."""
    return [
        name
        for name, table in planned_tables(project).items()
        if name in project.config.extra_tables or any(map(table.record.is_default, table.sections))
    ]


def table_names(project: Project, with_plot: bool) -> list[str]:
    """Name the tables that have a plot, or those that have none."""
    return [n for n, t in planned_tables(project).items() if bool(t.record.plot) == with_plot]


def why_missing(project: Project, name: str) -> str:
    """Say why a table cannot be made, or return an empty string if it can."""
    if name in planned_tables(project):
        return ""
    for record in table_records().values():
        for corpus in project.config.corpora:
            if isinstance(record.name, str) and record.name.format(corpus=corpus) == name:
                return f"{name} needs {record.needs.format(corpus=corpus)}"
    return f"there is no table {name}{suggestion(name, list(planned_tables(project)))}"


def table_plan(project: Project, table: str, digests: Digests) -> Plan:
    """Plan one table, or raise InputError if the config has none of that name."""
    if cause := why_missing(project, table):
        raise InputError(cause)
    planned = planned_tables(project)[table]
    sections = [
        section_on_disk(project, s, planned.record.reads, digests) for s in planned.sections
    ]
    return Plan(sections, [planned.target])


def report_plan(project: Project, digests: Digests) -> Plan:
    """Plan the report, which reads all that the tables in its chapters read."""
    records, sections = table_records(), []
    for section in (configured_section(project, corpus) for corpus in project.corpora):
        shown = [record for record in records.values() if record.chapter and record.covers(section)]
        reads = [PARAGRAPHS, *(pattern for record in shown for pattern in record.reads)]
        sections.append(section_on_disk(project, section, reads, digests))
    return Plan(sections, list(records))


def scores_plan(project: Project, corpora: Iterable[str], digests: Digests) -> Plan:
    """Plan a job that reads only these corpora's comparisons, as the method does."""
    sections = (replace(configured_section(project, corpus), studies=[]) for corpus in corpora)
    return Plan([section_on_disk(project, s, [COMPARISON], digests) for s in sections])


def context_sweep_plan(project: Project, corpus: str, digests: Digests) -> Plan:
    """Plan the table of ATT+Meta's scores for each context length."""
    return table_plan(project, f"{corpus}-sweep", digests)
