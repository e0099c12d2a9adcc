from pathlib import Path

from regbench.corpora.splits.held_out import with_held_out
from regbench.language.parsing import parse
from regbench.language.registry import shared_language
from regbench.language.roles import roles_by_rule
from regbench.storage.datasets import read_dataset, write_dataset
from regbench.storage.files import read_record


def run(
    documents: Path,
    dropped: Path | None,
    split: str,
    has_roles: bool,
    hold_out: list[str],
    spacy_model: Path | None,
    dataset: Path,
) -> None:
    """Drop repeated and held-out texts, and add the roles and tags that its corpus lacks."""
    annotated = read_dataset(documents, layers=[])
    if dropped:
        repeats = set(read_record(dropped, "dropped").get(split, ()))
        annotated = [document for document in annotated if document.id not in repeats]
    annotated = with_held_out(annotated, split, hold_out)
    if model := shared_language(annotated).spacy_folder(spacy_model):
        annotated = parse(annotated, model, roles=not has_roles)
    elif not has_roles:
        annotated = roles_by_rule(annotated)
    write_dataset(dataset, annotated)
