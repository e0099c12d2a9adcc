from pathlib import Path

from regbench.report.render.files import write_table
from regbench.report.section import Section
from regbench.report.tables.errors import errors_table
from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record
from regbench.storage.predictions import read_predictions


def run(
    section: Section,
    statistics: Path,
    models: list[Path],
    dataset: Path,
    layers: list[Path],
    predictions: list[Path],
    coverage: Path | None,
    md: Path,
    tex: Path,
    csv: Path,
) -> None:
    documents = read_dataset(dataset, layers)
    section = section.with_files([statistics], models=models)
    written = {path.stem: read_predictions(path, documents) for path in predictions}
    shares = read_record(coverage, "coverage") if coverage else {}
    write_table(errors_table(section, documents, written, shares), md, tex, csv)
