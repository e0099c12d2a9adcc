"""Reads OntoNotes Normal Form, in which each file is one document."""

from collections.abc import Iterable
from typing import Any

from regbench.corpora.chains.delexicalise import Options, add_documents
from regbench.corpora.chains.ontonotes import (
    annotate,
    genre_of,
)
from regbench.corpora.formats.file_ids import tell_namesakes_apart
from regbench.corpora.formats.onf.parser import parse_onf
from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.splits.wsj_sections import wsj_section
from regbench.errors import InputError
from regbench.language.registry import ENGLISH


def read_onf(files: Iterable[RawFile], split: str = "", **options: Any) -> Reading:
    reading = Reading()
    texts = [(annotate(f.path.stem, parse_onf(f.text(), f.place), ENGLISH), f) for f in files]
    # A number of the WSJ is an id, so two texts under one number are a mistake.
    tell_namesakes_apart([pair for pair in texts if wsj_section(pair[1].name) is None])
    firsts: dict[str, RawFile] = {}
    distinct = []
    for text, file in texts:
        first = firsts.setdefault(text.id, file)
        if first.data != file.data:
            raise InputError(f"is a second, different copy of {first.place}", file.place)
        if first is not file:
            reading.skipped["document_repeated"] += 1
            continue
        if genre := genre_of(file.place) or genre_of(text.id):
            text.metadata["domain"] = genre
        distinct.append((text, file.place))
    add_documents(reading, distinct, Options(**options))
    return reading
