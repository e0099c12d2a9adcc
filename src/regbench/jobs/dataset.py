from pathlib import Path

from regbench.features.roles import parse, roles_by_rule
from regbench.storage.datasets import read_dataset, write_dataset


def run(
    documents: Path, has_roles: bool, spacy_model: Path | None, spacy_folder: str, dataset: Path
) -> None:
    annotated = read_dataset(documents, layers=[])
    if spacy_model is not None:
        annotated = parse(annotated, spacy_model / spacy_folder, roles=not has_roles)
    elif not has_roles:
        annotated = roles_by_rule(annotated)
    write_dataset(dataset, annotated)
