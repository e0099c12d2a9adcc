"""Our own JSON lines: one document on each line, as the exports have them."""

from collections.abc import Iterable
from functools import partial

import msgspec
from msgspec.structs import replace

from regbench.corpora.reading import RawFile, Reading
from regbench.discourse import Document, Reference
from regbench.errors import InputError
from regbench.language.forms import form_of
from regbench.language.record import Language
from regbench.language.registry import ENGLISH, language_for, language_of
from regbench.language.roles import roles_by_rule, with_genitives
from regbench.storage.files import check_version, parse_json

VERSION = 1


def document_line(document: Document, export: str) -> bytes:
    return (
        msgspec.json.encode({"version": VERSION, "export": export, **msgspec.to_builtins(document)})
        + b"\n"
    )


def _document(line: str, language: Language) -> Document:
    record = parse_json(line, "")
    if isinstance(record, dict):
        record.pop("export", None)
        language_for(str(record.setdefault("language", language.code)))  # it must be a known one
        check_version(record.pop("version", VERSION), VERSION, "document", "")
    try:
        return msgspec.convert(record, Document)
    except (msgspec.ValidationError, RecursionError) as error:
        raise InputError(str(error)) from None


def _with_forms(document: Document, slot: Reference) -> Reference:
    label, language = document.entities[slot.entity].label, language_of(document)
    gold = (
        replace(answer, form=answer.form.strip().lower() or form_of(answer.text, language, label))
        for answer in slot.gold
    )
    return replace(slot, gold=tuple(gold))


def _with_persons(document: Document) -> Document:
    """Spell the type `person` as the systems know it: they call anything else "it"."""
    entities = {
        name: replace(e, type="person") if e.type.strip().lower() == "person" else e
        for name, e in document.entities.items()
    }
    return replace(document, entities=entities)


def read_jsonl(files: Iterable[RawFile], split: str = "", language: Language = ENGLISH) -> Reading:
    reading = Reading()
    ids: set[tuple[str, str]] = set()
    by_id: dict[str, Document] = {}
    for file in files:
        if not (lines := file.lines()):
            raise InputError("is empty", file.place, 1)
        for number, line in lines:
            try:
                document = _document(line, language)
            except InputError as error:
                raise InputError(error.cause, file.place, number) from None
            if by_id.get(document.id) == document:
                reading.skipped["document_repeated"] += 1
                continue
            slots = [token for token in document.tokens() if isinstance(token, Reference)]
            for key in [("document", document.id), *(("slot", slot.id) for slot in slots)]:
                if key in ids or key[1].split() != [key[1]]:
                    cause = f"the {key[0]} id {key[1]!r} must be one word that is used once"
                    raise InputError(cause, file.place, number)
                ids.add(key)
            for slot in (slot for slot in slots if slot.entity not in document.entities):
                cause = f"slot {slot.id} names {slot.entity}, which is not among its entities"
                raise InputError(cause, file.place, number)
            for name in (name for name, e in document.entities.items() if not e.label.strip()):
                if any(slot.scored and slot.entity == name for slot in slots):
                    raise InputError(f"the entity {name} has an empty label", file.place, number)
            by_id[document.id] = document
            reading.counts["mentions"] += len(slots)
            reading.add(
                _with_persons(document).map_references(partial(_with_forms, document)), file.place
            )
    if all(slot.role == "other" for document in reading.documents for slot in document.targets()):
        reading.documents[:] = roles_by_rule(reading.documents)
    else:  # a guessed role is too unsure to put an ending on a name
        reading.documents[:] = map(with_genitives, reading.documents)
    return reading
