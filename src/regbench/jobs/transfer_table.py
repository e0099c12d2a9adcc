from pathlib import Path

from regbench.report.render.files import write_table
from regbench.report.render.plots import save_plot
from regbench.report.section import Section
from regbench.report.tables.transfer import heat_map, transfer_results, transfer_table


def run(
    sections: list[Section],
    titles: dict[str, str],
    transfers: list[Path],
    comparisons: list[Path],
    statistics: list[Path],
    seed: int,
    md: Path,
    tex: Path,
    csv: Path,
    pdf: Path,
    png: Path,
) -> None:
    sections = [section.with_files(statistics, comparisons) for section in sections]
    results = transfer_results(sections, list(titles), transfers, seed)
    write_table(transfer_table(sections, titles, transfers, results), md, tex, csv)
    figure = heat_map(sections, titles, results)
    save_plot(figure, pdf)
    save_plot(figure, png)
