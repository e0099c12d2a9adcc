"""The figures that the two papers print."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Published(NamedTuple):
    paper: str
    table: str
    corpus: str
    subset: str
    system: str
    metric: str
    value: str  # as printed
    letters: str


@cache
def published(corpus: str) -> dict[tuple[str, str, str], Published]:
    """Return a corpus's published figures by subset, system and metric."""
    with Path(__file__).with_name("published.csv").open(encoding="utf-8") as file:
        rows = [Published(**row) for row in csv.DictReader(file)]
    return {(row.subset, row.system, row.metric): row for row in rows if row.corpus == corpus}
