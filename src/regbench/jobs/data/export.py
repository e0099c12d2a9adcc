from pathlib import Path

import msgspec

from regbench.corpora.formats.jsonl.reader import document_line
from regbench.corpora.slot_records import slot_records
from regbench.storage.exports import export_digest, read_splits, without_test_answers
from regbench.storage.files import atomic


def run(layout: str, datasets: list[Path], layers: list[Path], folder: Path) -> None:
    """Write each split as JSON lines, for each document or each slot, with no answers in test."""
    splits = read_splits({path.stem: path for path in datasets}, layers)
    digest = export_digest(splits)
    with atomic(folder) as aside:
        aside.mkdir()
        for split, documents in without_test_answers(splits).items():
            lines = (document_line(document, digest) for document in documents)
            if layout == "pairs":
                records = (record for d in documents for record in slot_records(d, digest))
                lines = (msgspec.json.encode(record) + b"\n" for record in records)
            with (aside / f"{split}.jsonl").open("wb") as file:
                file.writelines(lines)
