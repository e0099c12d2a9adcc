"""Domains that are kept out of training, so that dev has unseen ones."""

from collections.abc import Sequence

from msgspec.structs import replace

from regbench.discourse import Document
from regbench.errors import InputError


def domain_of(document: Document) -> str:
    return document.metadata.get("domain", "")


def with_held_out(
    documents: Sequence[Document], split: str, domains: Sequence[str]
) -> list[Document]:
    """Take these domains out of train, or mark them as unseen in dev and test."""
    if not domains:
        return list(documents)
    known = sorted(set(map(domain_of, documents)) - {""})
    for domain in (domain for domain in domains if split != "test" and domain not in known):
        choice = f"choose from {', '.join(known)}" if known else "its documents name none"
        raise InputError(f"the {split} set has no domain {domain}; {choice}", "hold_out")
    if split != "test" and all(domain_of(document) in domains for document in documents):
        raise InputError(f"it leaves no document in the {split} set that is seen", "hold_out")
    if split == "train":
        return [document for document in documents if domain_of(document) not in domains]
    return [
        replace(d, subset="unseen" if domain_of(d) in domains or d.subset == "unseen" else "seen")
        for d in documents
    ]
