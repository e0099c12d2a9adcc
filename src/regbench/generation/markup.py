"""A user's own text, with slots written [[Marie Curie]] or [[Marie Curie | gender=female]]."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NoReturn, get_args

from msgspec.structs import replace

from regbench.discourse import Document, Entity, Gender, Number, Reference, Role, Sentence, Token
from regbench.errors import InputError
from regbench.language.sentences import sentences, words

_SLOT = re.compile(r"\[\[(?!\[)([^\n]*?)\]\](['\u2019]s\b)?|\[\[(?!\[)")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_ATTRIBUTES: dict[str, tuple[str, ...]] = {
    "type": (),  # any
    "gender": get_args(Gender),
    "number": get_args(Number),
    "role": get_args(Role),
}


@dataclass(frozen=True)
class Place:
    """Where a slot stands in the text, with any 's after it."""

    start: int
    end: int
    line: int
    possessive: str  # the 's as it was typed, if there is one
    role: Role | None  # as the user gave it


def _fail(text: str, offset: int, source: str, cause: str) -> NoReturn:
    column = offset - text.rfind("\n", 0, offset)
    raise InputError(f"column {column}: {cause}", source, text.count("\n", 0, offset) + 1)


def _attributes(text: str, slot: re.Match[str], source: str) -> tuple[str, dict[str, str]]:
    if slot[1] is None or "[[" in slot[1]:
        _fail(text, slot.start(), source, "this slot is not closed with ]] on its line")
    label, *items = slot[1].split("|")
    if not label.strip():
        _fail(text, slot.start(), source, "this slot names no entity")
    attributes: dict[str, str] = {}
    for item in re.split(r"[\s,]+", re.sub(r"\s*=\s*", "=", " ".join(items).lower())):
        name, _, value = item.partition("=")
        if item and (name not in _ATTRIBUTES or not value):
            close = get_close_matches(name, _ATTRIBUTES, n=1) or list(_ATTRIBUTES)
            hint = " or ".join(f"{known}=..." for known in close)
            _fail(text, slot.start(), source, f"{item} is not an attribute; write {hint}")
        if item and _ATTRIBUTES[name] and value not in _ATTRIBUTES[name]:
            _fail(
                text,
                slot.start(),
                source,
                f"{name} is {value}; it can be {', '.join(_ATTRIBUTES[name])}",
            )
        if item:
            attributes[name] = value
    return unicodedata.normalize("NFC", " ".join(label.split())), attributes


def read_marked(text: str, source: str = "the text") -> tuple[Document, dict[str, Place]]:
    """Slots with the same label are one entity. Its attributes may stand in any of them."""
    text = re.sub(r"\r(?!\n)", "\n", text)  # which moves no slot
    paragraphs: list[list[Token]] = [[]]
    stated: dict[str, dict[str, str]] = {}
    places: dict[str, Place] = {}

    def add_words(part: str) -> None:
        for number, block in enumerate(_BLANK_LINE.split(part.lstrip("\ufeff"))):
            paragraphs.extend([[]] if number else [])
            paragraphs[-1] += words(unicodedata.normalize("NFC", block))

    done, line = 0, 1
    for slot in _SLOT.finditer(text):
        add_words(text[done : slot.start()])
        line += text.count("\n", done, slot.start())
        label, attributes = _attributes(text, slot, source)
        role: Role | None = "possessive" if slot[2] else attributes.get("role")  # type: ignore[assignment]
        for name, value in attributes.items():
            if name != "role" and stated.setdefault(label, {}).setdefault(name, value) != value:
                _fail(
                    text,
                    slot.start(),
                    source,
                    f"the {name} of {label} was {stated[label][name]} before",
                )
        stated.setdefault(label, {})
        name = str(len(places) + 1)
        places[name] = Place(slot.start(), slot.end(), line, slot[2] or "", role)
        space = " " if text[slot.end() : slot.end() + 1].isspace() else ""
        paragraphs[-1].append(Reference(name, label, role or "other", space))
        done = slot.end()
    add_words(text[done:])
    cut: list[Sentence] = []
    for number, tokens in enumerate(filter(None, paragraphs)):
        cut += sentences(tokens, number)
    return Document(
        "text", tuple(cut), {label: _entity(label, told) for label, told in stated.items()}
    ), places


def _entity(label: str, attributes: dict[str, str]) -> Entity:
    entity = replace(Entity(label), **attributes)
    if entity.type == "unknown" and entity.gender != "unknown":
        entity = replace(entity, type="other" if entity.gender == "neutral" else "person")
    if entity.gender == "unknown" and entity.type not in ("person", "unknown"):
        entity = replace(entity, gender="neutral")
    return entity
