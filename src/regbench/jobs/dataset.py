from pathlib import Path

from regbench.corpora.sources import SPACY_MODEL
from regbench.features.roles import parse, roles_by_rule
from regbench.storage.datasets import read_dataset, write_dataset


def run(documents: Path, needs_roles: bool, spacy_model: Path | None, dataset: Path) -> None:
    found = read_dataset(documents, layers=[])
    if spacy_model is not None:
        found = parse(found, spacy_model / SPACY_MODEL.folder, needs_roles)
    elif needs_roles:
        found = roles_by_rule(found)
    write_dataset(dataset, found)
