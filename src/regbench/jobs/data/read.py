import logging
from pathlib import Path

from msgspec.structs import replace

from regbench.corpora.checks import check_answers, check_forms, check_language, check_references
from regbench.corpora.formats.base import OTHER_FILES
from regbench.corpora.selection import Plan, read_split
from regbench.language.registry import language_for
from regbench.storage.datasets import read_dataset, write_dataset
from regbench.storage.files import write_record


def run(
    corpus: str,
    split: str,
    plan: Plan,
    raw: Path,
    fixes: list[Path],
    lists: Path | None,
    spacy_model: Path | None,
    seen: Path | None,
    documents: Path,
    summary: Path,
) -> None:
    """Read one split. Given `seen`, mark each document by whether that set has its domain."""
    model = language_for(plan.language).spacy_folder(spacy_model)
    reading = read_split(plan, split, raw, fixes, lists, model)
    check_references(reading, raw, split)
    check_answers(reading)
    check_language(reading, raw)
    check_forms(reading, raw, plan.language)
    if seen:
        domains = {document.metadata["domain"] for document in read_dataset(seen, layers=[])}
        reading.documents[:] = [
            replace(d, subset="seen" if d.metadata["domain"] in domains else "unseen")
            for d in reading.documents
        ]
    counts = reading.summary()
    described = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
    logging.getLogger(__name__).info("Read %s, %s: %s.", corpus, split, described)
    counts.pop(OTHER_FILES, None)  # no receipt covers them
    write_dataset(documents, reading.documents)
    write_record(summary, "summary", counts)
