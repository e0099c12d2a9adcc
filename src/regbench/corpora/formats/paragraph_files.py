"""The PDTB parser's `.para` files, which say where the paragraphs of OntoNotes' texts start."""

import re
from collections.abc import Iterable

from regbench.corpora.reading import RawFile
from regbench.errors import InputError


def read_paragraphs(files: Iterable[RawFile]) -> dict[str, list[int]]:
    """Return, for each document, the sentences that open a paragraph, counted from 0."""
    by_document: dict[str, list[int]] = {}
    for file in files:
        lines = file.lines()
        for number, line in lines:
            if not re.fullmatch(r"\d{1,9}", line):
                raise InputError(f"{line[:40]!r} is not a sentence number", file.place, number)
        starts = sorted({int(line) for _, line in lines})
        if by_document.setdefault(file.path.stem, starts) != starts:
            cause = f"differs from another {file.path.name}; give each text a name of its own"
            raise InputError(cause, file.place)
    return by_document
