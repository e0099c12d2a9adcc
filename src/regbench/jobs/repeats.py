from pathlib import Path
from typing import Literal

from regbench.corpora.formats.base import load_format
from regbench.corpora.splits.overlap import refuse_shared_documents
from regbench.corpora.splits.repeats import find_repeats, to_drop
from regbench.corpora.splits.seeded import Shares, fold_split
from regbench.storage.datasets import read_dataset
from regbench.storage.files import write_record


def run(
    documents: list[Path],
    corpus: str,
    format: str,
    shares: Shares | None,
    repeats: Literal["drop", "keep"],
    pairs: Path,
    dropped: Path,
) -> None:
    splits = {path.stem: read_dataset(path, layers=[]) for path in documents}
    refuse_shared_documents(splits, load_format(format), f"the corpus {corpus}")
    if shares and shares.folds:  # here they are only reported; each fold drops its own
        everything, splits = splits["test"], {}
        for fold in range(1, shares.folds + 1):
            groups = set(fold_split((d.group_id for d in everything), shares, fold)["test"])
            splits[f"fold {fold}"] = [d for d in everything if d.group_id in groups]
    repeated = find_repeats(splits)
    names = to_drop(repeated, splits) if repeats == "drop" else {}
    write_record(pairs, "repeats", {"pairs": repeated, "dropped": names})
    write_record(dropped, "dropped", names)
