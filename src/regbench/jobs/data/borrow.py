from pathlib import Path

from regbench.corpora.formats.grec.reader import without_alternatives
from regbench.corpora.splits.repeats import shared_texts
from regbench.errors import InputError
from regbench.storage.datasets import read_dataset, write_dataset
from regbench.storage.files import write_record


def run(
    source_train: Path,
    source_dev: Path,
    documents: Path,
    train: Path,
    dev: Path,
    test: Path,
    shared: Path,
) -> None:
    """Copy another corpus's train and dev without the texts that the test set shares with them."""
    tested, left_out = read_dataset(documents, layers=[]), []
    for source, path in ((source_train, train), (source_dev, dev)):
        offered = read_dataset(source, layers=[])
        names = shared_texts(offered, tested)
        left_out += [d.metadata.get("title") or d.id for d in offered if d.id in names]
        if len(names) == len(offered):
            raise InputError(f"has no text that is not in {documents} too", source)
        write_dataset(path, (without_alternatives(d) for d in offered if d.id not in names))
    write_dataset(test, tested)
    write_record(shared, "shared", {"titles": sorted(left_out)})
