"""GREC-MSR as Same, Chen and van Deemter (2023) used it, and their models' predictions.

They published which references each split has and the form of each, but no words. Their task has
three forms and no lists of alternatives.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from regbench.corpora.folders import only_file, read_files
from regbench.corpora.formats.grec import text_id
from regbench.corpora.formats.grec.reader import read_grec, without_alternatives
from regbench.corpora.reading import RawFile, Reading, with_original_text
from regbench.discourse import Document, Prediction, Reference, Sentence, Token, with_stable_ids
from regbench.errors import InputError
from regbench.language.forms import EMPTY, FORMS

_LABELS = {"0": "pronoun", "1": "name", "2": "description"}


class Listed(NamedTuple):
    text: str
    reference: str  # the ID of its REF
    form: str


def _lines(root: Path, ending: str) -> tuple[str, list[tuple[int, str]]]:
    """Return the place of the one file whose path ends so, and its numbered lines."""
    file = only_file(read_files(root, lambda name: name.endswith(ending)), ending, root)
    return file.place, file.lines()


def listed_references(lists: Path, split: str) -> list[Listed]:
    id_place, ids = _lines(lists, f"{split}/ref_id.txt")
    form_place, forms = _lines(lists, f"{split}/ref_form.txt")
    if len(ids) != len(forms):
        raise InputError(
            f"has {len(forms):,} forms for the {len(ids):,} ids of {id_place}", form_place
        )
    listed: dict[str, Listed] = {}
    for (id_line, name), (form_line, form) in zip(ids, forms, strict=True):
        if not (parts := re.fullmatch(r"(\S+)__(\d+)", name)):
            raise InputError(f"{name!r} is not an id such as 991__3", id_place, id_line)
        if form not in FORMS:
            raise InputError(
                f"the form is {form!r}; it can be {', '.join(FORMS)}", form_place, form_line
            )
        if name in listed:
            raise InputError(f"{name} is repeated", id_place, id_line)
        listed[name] = Listed(parts[1], f"{parts[1]}.{parts[2]}", form)
    return list(listed.values())


def read_grec_2023(files: Iterable[RawFile], split: str = "", lists: Path | None = None) -> Reading:
    """Read the references that `lists` has for this split, or else all that are not empty."""
    listed = listed_references(lists, split) if lists else []
    texts, forms = {row.text for row in listed}, {row.reference: row.form for row in listed}
    source = read_grec(file for file in files if not lists or text_id(file) in texts)
    reading = Reading(counts=source.counts, places=source.places)
    for document in source.documents:
        if not all(slot.gold for slot in document.targets()):
            raise InputError(
                "has a slot with no answer, so it has no form", source.places[document.id]
            )
        reading.documents.append(_in_three_forms(document, forms, reading.skipped))
    if lists:
        reading.counts["listed_references"] = len(listed)
        reading.skipped["listed_text_not_in_copy"] = len(texts - {d.id for d in source.documents})
    return reading


def _in_three_forms(document: Document, forms: dict[str, str], skipped: Counter[str]) -> Document:
    """Remove the empty references, and leave any other that is not listed unscored."""

    def kept(token: Token) -> bool:
        return not isinstance(token, Reference) or token.gold[0].form != EMPTY

    def as_listed(slot: Reference) -> Reference:
        if forms and slot.attributes["ref"] not in forms:
            skipped["reference_not_listed"] += 1
            return replace(slot, scored=False)
        return slot

    skipped["empty_reference"] += sum(not kept(slot) for slot in document.targets())
    sentences = (
        Sentence(tuple(filter(kept, sentence.tokens)), sentence.paragraph)
        for sentence in without_alternatives(document).sentences
    )
    metadata = document.metadata | {"scored_by": "form-choice"}
    document = replace(
        document, sentences=tuple(s for s in sentences if s.tokens), metadata=metadata, subset=""
    )
    return with_original_text(with_stable_ids(document.map_references(as_listed)))


def published_forms(lists: Path, model: str) -> list[tuple[Listed, str]]:
    """Return each reference of their test set, with the form that one of their models chose."""
    listed = listed_references(lists, "test")
    place, lines = _lines(lists, f"{model}_msrn0.predict")
    chosen: dict[int, str] = {}
    for number, line in lines:
        row, _, label = (part.strip() for part in line.partition(","))
        if not (row.isdecimal() and int(row) < len(listed) and label in _LABELS):
            cause = f"{line!r} is not a row from 0 to {len(listed) - 1}, a comma and 0, 1 or 2"
            raise InputError(cause, place, number)
        if int(row) in chosen:
            raise InputError(f"row {row} is repeated", place, number)
        chosen[int(row)] = _LABELS[label]
    if len(chosen) < len(listed):
        raise InputError(f"has {len(chosen):,} rows for {len(listed):,} references", place)
    return [(reference, chosen[row]) for row, reference in enumerate(listed)]


def published_predictions(
    lists: Path, model: str, documents: Sequence[Document]
) -> dict[str, Prediction]:
    """Return a model's published forms for the references that `documents` have."""
    forms = {listed.reference: form for listed, form in published_forms(lists, model)}
    return {
        slot.id: Prediction("", forms[slot.attributes["ref"]])
        for document in documents
        for slot in document.targets()
    }
