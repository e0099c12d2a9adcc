import logging
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from regbench.corpora.contents import OTHER_FILES
from regbench.corpora.formats.base import load_format
from regbench.corpora.reading import Reading
from regbench.corpora.selection import Selection
from regbench.corpora.singletons import leave_out_singletons
from regbench.corpora.splits.seeded import Shares, random_split
from regbench.errors import InputError
from regbench.storage.datasets import read_dataset, write_dataset
from regbench.storage.files import write_record


def _check(reading: Reading, raw: Path, split: str) -> None:
    if not any(document.targets() for document in reading.documents):
        raise InputError(f"has no references in its {split} split", raw)
    for document in reading.documents:
        if not all(slot.gold for slot in document.targets()):
            cause = "has a slot with no answer, so it cannot be learned or scored"
            raise InputError(f"text {document.id} {cause}", raw)


def run(
    corpus: str,
    raw: Path,
    format: str,
    parts: list[str],
    fixes: list[Path],
    split: str,
    options: dict[str, Any],
    singletons: bool,
    shares: Shares | None,
    spacy_model: Path | None,
    spacy_folder: str,
    wsj_tables: Path | None,
    lists: Path | None,
    seen: Path | None,
    documents: Path,
    summary: Path,
) -> None:
    selection, has_chains = Selection(raw, format, parts, fixes), load_format(format).has_chains
    if has_chains:
        model = spacy_model and spacy_model / spacy_folder
        options |= {"singletons": singletons, "spacy_model": model, "keep_unannotated": False}
    if lists:
        options |= {"lists": lists}
    if wsj_tables:
        # By name, so that a change to it reads no other corpus again.
        wsj_paper = import_module("regbench.corpora.formats.wsj_tables.paper_split")
        reading = wsj_paper.read_as_published(selection, split, wsj_tables, **options)
    elif shares is None:
        reading = selection.read(split, **options)
    elif shares.folds and split != "test":
        raise InputError(f"is in folds, so only each fold has a {split} split", raw)
    elif shares.folds:  # every document is tested
        reading = selection.read("", **options)
    else:
        reading = selection.read(split, lambda ids: random_split(ids, shares)[split], **options)
    if not (singletons or has_chains):
        leave_out_singletons(reading)
    if seen:
        domains = {document.metadata["domain"] for document in read_dataset(seen, layers=[])}
        reading.documents[:] = [
            replace(d, subset="seen" if d.metadata["domain"] in domains else "unseen")
            for d in reading.documents
        ]
    _check(reading, raw, split)
    counts = reading.summary()
    described = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
    logging.getLogger(__name__).info("Read %s, %s: %s.", corpus, split, described)
    counts.pop(OTHER_FILES, None)  # no receipt covers them
    write_dataset(documents, reading.documents)
    write_record(summary, "summary", counts)
