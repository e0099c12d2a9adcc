from pathlib import Path
from typing import Literal

from regbench.corpora.reading import WITHOUT_ID
from regbench.corpora.splits.overlap import refuse_shared_documents
from regbench.corpora.splits.repeats import find_repeats, to_drop
from regbench.corpora.splits.seeded import Shares, fold_documents
from regbench.storage.datasets import read_dataset
from regbench.storage.files import read_record, write_record


def run(
    documents: list[Path],
    summaries: list[Path],
    corpus: str,
    has_local_ids: bool,
    shares: Shares | None,
    repeats: Literal["drop", "keep"],
    pairs: Path,
    dropped: Path,
) -> None:
    """List the texts that are in two splits, and the copies to drop. Refuse a shared id."""
    splits = {path.stem: read_dataset(path, layers=[]) for path in documents}
    has_local_ids |= any(WITHOUT_ID in read_record(path, "summary") for path in summaries)
    refuse_shared_documents(splits, has_local_ids, f"the corpus {corpus}")
    if shares and shares.folds:  # here they are only reported; each fold drops its own
        folds = range(1, shares.folds + 1)
        splits = {f"fold {n}": fold_documents(splits["test"], shares, n)["test"] for n in folds}
    repeated = find_repeats(splits)
    names = to_drop(repeated, splits) if repeats == "drop" else {}
    write_record(pairs, "repeats", {"pairs": repeated, "dropped": names})
    write_record(dropped, "dropped", names)
