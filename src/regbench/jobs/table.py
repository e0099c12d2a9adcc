from pathlib import Path

from regbench.report.render.files import write_table
from regbench.report.section import Section
from regbench.report.tables.coreference import coreference_table
from regbench.report.tables.corpora import corpora_table
from regbench.report.tables.grec import grec_table
from regbench.report.tables.ranks import ranks_table
from regbench.report.tables.scores import results_table
from regbench.report.tables.significance import significance_table

_OF_ALL_CORPORA = {
    "significance": significance_table,
    "corpora": corpora_table,
    "ranks": ranks_table,
    "coreference": coreference_table,
}


def run(
    table: str,
    sections: list[Section],
    statistics: list[Path],
    comparisons: list[Path],
    models: list[Path],
    md: Path,
    tex: Path,
    csv: Path,
) -> None:
    sections = [section.with_files(statistics, comparisons, models) for section in sections]
    if table in _OF_ALL_CORPORA and table != sections[0].corpus:
        content = _OF_ALL_CORPORA[table](sections)
    elif sections[0].scoring.is_grec:
        content = grec_table(sections[0])
    else:
        content = results_table(table, sections)
    write_table(content, md, tex, csv)
