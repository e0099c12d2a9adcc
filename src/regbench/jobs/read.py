import logging
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from regbench.corpora.formats.base import load_format
from regbench.corpora.reading import Reading
from regbench.corpora.selection import Selection
from regbench.errors import InputError
from regbench.storage.datasets import read_dataset, write_dataset
from regbench.storage.files import digest, write_record


def _random_split(groups: set[str], shares: dict[str, float]) -> dict[str, set[str]]:
    """In the order of a hash, so that adding a document moves few others."""
    ordered = sorted(groups, key=lambda group: digest([int(shares["seed"]), group]))
    test, dev = (max(1, round(shares[split] * len(groups))) for split in ("test", "dev"))
    parts = {"test": ordered[:test], "dev": ordered[test : test + dev]}
    return {split: set(part) for split, part in (parts | {"train": ordered[test + dev :]}).items()}


def run(
    raw: Path,
    format: str,
    parts: list[str],
    fixes: list[Path],
    split: str,
    options: dict[str, Any],
    shares: dict[str, float] | None,
    seen: Path | None,
    documents: Path,
    summary: Path,
) -> None:
    selection = Selection(raw, format, parts, fixes)
    reading = load_format(format).read(selection.files(), split, **options)
    if shares:
        groups = _random_split({d.group_id for d in reading.documents}, shares)[split]
        kept = [document for document in reading.documents if document.group_id in groups]
        reading = Reading(kept, skipped=reading.skipped if split == "train" else Counter())
    if seen:
        domains = {document.metadata["domain"] for document in read_dataset(seen, layers=[])}
        reading.documents[:] = [
            replace(d, subset="seen" if d.metadata["domain"] in domains else "unseen")
            for d in reading.documents
        ]
    counts = reading.summary()
    if not counts["references"]:
        raise InputError(f"has no references in its {split} split", raw)
    for document in reading.documents:
        if not all(slot.gold for slot in document.targets()):
            cause = (
                f"text {document.id} has a slot with no answer, so it cannot be learned or scored"
            )
            raise InputError(cause, raw)
    described = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
    logging.getLogger(__name__).info("%s: %s", split, described)
    write_dataset(documents, reading.documents)
    write_record(summary, "summary", counts)
