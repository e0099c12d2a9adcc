"""Finding a language by its code, which is the name of its folder if it has one."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

import regbench.language
from regbench.discourse import Document
from regbench.errors import InputError
from regbench.language import en
from regbench.language.record import DATA_FILE, Grammar, Language

ENGLISH = en.LANGUAGE
_CODE = "[a-z]{2,3}"  # of ISO 639, as Universal Dependencies has them


def language_folders() -> dict[str, Path]:
    """Map the code of each language that regbench has to its folder."""
    files = (f for place in regbench.language.__path__ for f in Path(place).glob(f"*/{DATA_FILE}"))
    return {file.parent.name: file.parent for file in sorted(files)}


@cache
def language_for(code: str) -> Language:
    """Return the language of a folder, or else one that is known only from its corpus's tags."""
    folders = language_folders()
    if code not in folders:
        _check_code(code)
        # Where a corpus marks no zeros and no genders, these two change nothing.
        grammar = Grammar(drops_pronouns=True, has_noun_gender=True)
        return Language(code=code, name=code, grammar=grammar)
    if not (folders[code] / "__init__.py").exists():
        return Language.read(folders[code])
    language: Language = import_module(f"regbench.language.{code}").LANGUAGE
    return language


def _check_code(code: str) -> None:
    """Refuse what is no code, and another spelling of a language that has a folder."""
    for known in map(language_for, language_folders()):
        if re.split("[-_]", code.lower())[0] in (known.code, known.name.lower(), *known.aliases):
            raise InputError(f"the code of {known.name} is {known.code}, not {code}")
    if not re.fullmatch(_CODE, code):
        raise InputError(f"{code!r} is no language's code, which is two or three small letters")


def language_of(document: Document) -> Language:
    return language_for(document.language)


def shared_language(documents: Sequence[Document]) -> Language:
    """Return the one language of these documents. That of no documents is English."""
    codes = sorted({document.language for document in documents})
    if len(codes) > 1:
        raise InputError(f"the documents must have one language, and have {', '.join(codes)}")
    return language_for(codes[0]) if codes else ENGLISH
