from pathlib import Path

from regbench.report.render.files import write_table
from regbench.report.tables.human import StudySection, human_table


def run(
    table: str,
    studies: list[StudySection],
    statistics: list[Path],
    datasets: list[Path],
    layers: list[Path],
    predictions: list[Path],
    md: Path,
    tex: Path,
    csv: Path,
) -> None:
    sections = [study.with_files(statistics, datasets, layers, predictions) for study in studies]
    write_table(human_table(table, sections), md, tex, csv)
