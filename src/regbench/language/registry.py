"""Finding a language by its code, which is the name of its folder."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

import regbench.language
from regbench.discourse import Document
from regbench.errors import InputError
from regbench.language import en
from regbench.language.record import DATA_FILE, Language

ENGLISH = en.LANGUAGE


def language_folders() -> dict[str, Path]:
    """Map the code of each language that regbench has to its folder."""
    files = (f for place in regbench.language.__path__ for f in Path(place).glob(f"*/{DATA_FILE}"))
    return {file.parent.name: file.parent for file in sorted(files)}


@cache
def language_for(code: str) -> Language:
    """Return a folder's `LANGUAGE` if it has code, and otherwise the record that its data gives."""
    folders = language_folders()
    if code not in folders:
        raise InputError(f"regbench has no language {code!r}; it has {', '.join(folders)}")
    if not (folders[code] / "__init__.py").exists():
        return Language.read(folders[code])
    language: Language = import_module(f"regbench.language.{code}").LANGUAGE
    return language


def language_of(document: Document) -> Language:
    return language_for(document.language)


def shared_language(documents: Sequence[Document]) -> Language:
    """Return the one language of these documents. That of no documents is English."""
    codes = sorted({document.language for document in documents})
    if len(codes) > 1:
        raise InputError(f"the documents must have one language, and have {', '.join(codes)}")
    return language_for(codes[0]) if codes else ENGLISH
