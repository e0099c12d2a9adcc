import logging
from pathlib import Path
from typing import Any

from regbench.corpora.formats import FORMATS
from regbench.corpora.selection import Selection
from regbench.dataset import write_dataset
from regbench.errors import InputError
from regbench.files import write_record


def run(
    selection: Selection, split: str, options: dict[str, Any], documents: Path, summary: Path
) -> None:
    reading = FORMATS[selection.kind].read(selection.files(), split, **options)
    counts = reading.summary()
    if not counts["references"]:
        raise InputError(f"has no references in its {split} split", selection.root)
    for document in reading.documents:
        if not all(slot.gold for slot in document.targets()):
            cause = (
                f"text {document.id} has a slot with no answer, so it cannot be learned or scored"
            )
            raise InputError(cause, selection.root)
    described = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
    logging.getLogger(__name__).info("%s: %s", split, described)
    write_dataset(documents, reading.documents)
    write_record(summary, "summary", counts)
