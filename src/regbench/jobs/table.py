from pathlib import Path

from regbench.report.automatic import results_table
from regbench.report.corpora import corpora_table
from regbench.report.grec import grec_table
from regbench.report.render import write_table
from regbench.report.section import Section
from regbench.report.significance import significance_table


def run(name: str, sections: list[Section], md: Path, tex: Path, csv: Path) -> None:
    own = {"significance": significance_table, "corpora": corpora_table}
    if name in own:
        table = own[name](sections)
    elif sections[0].protocol == "geval":
        table = grec_table(sections[0])
    else:
        table = results_table(name, sections)
    write_table(table, md, tex, csv)
