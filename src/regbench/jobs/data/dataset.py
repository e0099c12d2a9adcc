from pathlib import Path

from regbench.corpora.download.sources import SPACY_MODEL
from regbench.features.roles import parse, roles_by_rule
from regbench.storage.datasets import read_dataset, write_dataset
from regbench.storage.files import read_record


def run(
    documents: Path,
    dropped: Path | None,
    split: str,
    has_roles: bool,
    spacy_model: Path | None,
    dataset: Path,
) -> None:
    """Drop the repeated texts of a split, and add the roles and tags that its corpus lacks."""
    annotated = read_dataset(documents, layers=[])
    if dropped:
        repeats = set(read_record(dropped, "dropped").get(split, ()))
        annotated = [document for document in annotated if document.id not in repeats]
    if spacy_model is not None:
        annotated = parse(annotated, spacy_model / SPACY_MODEL.folder, roles=not has_roles)
    elif not has_roles:
        annotated = roles_by_rule(annotated)
    write_dataset(dataset, annotated)
