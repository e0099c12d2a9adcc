from pathlib import Path

from regbench.corpora.formats.jsonl.reader import document_line
from regbench.storage.exports import export_digest, read_splits, without_test_answers
from regbench.storage.files import atomic


def run(datasets: list[Path], layers: list[Path], folder: Path) -> None:
    """Write each split as JSON lines, with no answers in test."""
    splits = read_splits({path.stem: path for path in datasets}, layers)
    digest = export_digest(splits)
    with atomic(folder) as aside:
        aside.mkdir()
        for split, documents in without_test_answers(splits).items():
            (aside / f"{split}.jsonl").write_bytes(
                b"".join(document_line(d, digest) for d in documents)
            )
