import logging
from pathlib import Path

from msgspec.structs import replace

from regbench.corpora.formats.grec.reader import without_alternatives
from regbench.corpora.splits.repeats import shared_texts
from regbench.storage.datasets import read_dataset, write_dataset


def run(
    trained_on: str,
    train: Path,
    layers: list[Path],
    scored: list[Path],
    has_alternatives: bool,
    lent: Path,
) -> None:
    """Copy another corpus's training set without the texts that repeat a scored one."""
    offered = read_dataset(train, layers)
    repeated = shared_texts(offered, [d for path in scored for d in read_dataset(path, layers=[])])
    logging.getLogger(__name__).info(
        "Left out %d of the %d texts of %s.", len(repeated), len(offered), trained_on
    )
    kept = (
        replace(d, id=f"{trained_on}/{d.id}", group=f"{trained_on}/{d.group_id}")
        for d in offered
        if d.id not in repeated
    )
    write_dataset(lent, kept if has_alternatives else map(without_alternatives, kept))
