"""A string that names everything behind a score, as sacrebleu's do."""

from collections.abc import Sequence

from regbench import __version__
from regbench.discourse import Document
from regbench.storage.files import digest


def data_digest(documents: Sequence[Document]) -> str:
    """Digest the texts and their answers, but not the roles and tags, which vary by parser."""
    answers = (
        [d.text, [[s.id, [(g.text, g.form) for g in s.gold]] for s in d.targets()]]
        for d in documents
    )
    return digest(list(answers))[:8]


def signature(**settings: object) -> str:
    named = {name: value for name, value in settings.items() if value not in (None, "")}
    return "|".join(
        f"{name}:{value}" for name, value in (named | {"regbench": __version__}).items()
    )
