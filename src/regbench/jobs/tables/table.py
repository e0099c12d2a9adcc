from pathlib import Path
from pkgutil import resolve_name

from regbench.report.record import TableRecord
from regbench.report.render.files import write_table
from regbench.report.section import Section


def run(table: str, record: str, sections: list[Section], md: Path, tex: Path, csv: Path) -> None:
    """Build a table from its record, given as module:NAME, and write its files."""
    declared: TableRecord = resolve_name(record)
    content = declared.build(table, sections)
    titles = {system: title for section in sections for system, title in section.titles.items()}
    write_table(content, titles, md, tex, csv)
    if declared.plot:
        from regbench.report.render.plots import save_plot  # Matplotlib is slow to import

        figure = declared.plot(content, sections)
        for suffix in (".pdf", ".png"):
            save_plot(figure, md.with_suffix(suffix))
