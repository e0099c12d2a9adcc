from pathlib import Path

from regbench.report.errors import errors_table
from regbench.report.render import write_table
from regbench.report.section import Section
from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record
from regbench.storage.predictions import read_predictions


def run(
    section: Section,
    dataset: Path,
    layers: list[Path],
    predictions: list[tuple[str, Path]],
    coverage: Path | None,
    md: Path,
    tex: Path,
    csv: Path,
) -> None:
    documents = read_dataset(dataset, layers)
    found = {system: read_predictions(path, documents) for system, path in predictions}
    shares = read_record(coverage, "coverage") if coverage else {}
    write_table(errors_table(section, documents, found, shares), md, tex, csv)
