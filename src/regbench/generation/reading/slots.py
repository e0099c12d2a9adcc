"""The slots of a text, written [[Marie Curie]] or [[Marie Curie | gender=female]]."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from regbench.errors import InputError
from regbench.generation.reading.attributes import (
    OF_AN_ENTITY,
    check_agreement,
    read_attributes,
    tidy,
)
from regbench.generation.reading.entity_table import EntityTable
from regbench.generation.reading.markup import MARKUPS, Markup, Piece
from regbench.generation.reading.referents import Referent


@dataclass(eq=False, slots=True)
class Slot:
    referent: Referent
    start: int
    end: int  # after its ending
    line: int
    ending: str  # the 's or the bare apostrophe of a possessive, as it was typed
    role: str  # these two are empty unless the author gave them
    form: str
    markup: Markup
    is_wrapped: bool = False  # whether it is all of a link or an emphasis


class _Written(NamedTuple):
    piece: Piece
    label: str
    attributes: dict[str, str]
    markup: Markup


@contextmanager
def _placed(text: str, offset: int, source: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        column, line = offset - text.rfind("\n", 0, offset), text.count("\n", 0, offset) + 1
        raise InputError(f"column {column}: {error.cause}", source, line) from None


def _parse(piece: Piece, markup: Markup, table: EntityTable) -> _Written:
    inside, closed, _ = piece.text[2:].partition("]]")
    if not closed or "[[" in inside:
        raise InputError(
            r"this slot is not closed with ]] on its line; for a literal [[, write \[["
        )
    label, _, attributes = markup.unescape(inside).partition("|")
    if not label.strip():
        raise InputError("this slot names no entity")
    stated = read_attributes(attributes)
    if "id" in stated:
        stated["id"] = table.spelling(stated["id"])
    return _Written(piece, table.spelling(tidy(label)), stated, markup)


class _Cast:
    """The referents of one text. Slots are one entity if they have one id, or else one name."""

    def __init__(self, written: Sequence[_Written], table: EntityTable) -> None:
        self._table = table
        self._referents: dict[str, Referent] = {}
        self._names: dict[str, str] = {}  # by the ids that slots give
        self._ids: dict[str, list[str]] = defaultdict(list)
        for slot in written:
            key = slot.attributes.get("id")
            if key and key not in self._names:
                self._names[key] = slot.label
                self._ids[slot.label].append(key)

    def _key(self, slot: _Written) -> str:
        if "id" in slot.attributes:
            return slot.attributes["id"]
        in_table = self._table.ids_by_name.get(slot.label, [])
        if slot.label in self._names or slot.label in self._table.by_id:
            return slot.label
        if self._table.lacks_id(slot.label):  # or readers would see the id
            raise InputError(f"the table of entities has no id {slot.label}")
        sharing = list(dict.fromkeys([*in_table, *self._ids.get(slot.label, [])]))
        if len(sharing) > 1:
            choices = " or ".join(f"id={key}" for key in sharing[:5])
            raise InputError(f"{slot.label} is the name of several entities; write {choices}")
        return in_table[0] if in_table else slot.label

    def referent(self, slot: _Written) -> Referent:
        key = self._key(slot)
        row = self._table.by_id.get(key, {})
        if key not in self._referents:
            name = row.get("name") or self._names.get(key, slot.label)
            self._referents[key] = Referent(key, name, {c: row[c] for c in row if c != "name"})
        referent = self._referents[key]
        if slot.label not in (referent.name, key):
            raise InputError(f"the id {key} belongs to {referent.name}, not to {slot.label}")
        for name, value in slot.attributes.items():
            if name in OF_AN_ENTITY and referent.stated.setdefault(name, value) != value:
                where = "in the table of entities" if name in row else "before"
                raise InputError(
                    f"the {name} of {referent.name} was {referent.stated[name]} {where}"
                )
        check_agreement(referent.name, referent.stated)
        return referent


def _check_form(slot: Slot) -> None:
    referent = slot.referent
    if slot.form == "description" and "description" not in referent.stated:
        raise InputError(f"form=description needs a description=... for {referent.name}")
    if slot.form in ("pronoun", "reflexive") and referent.pronoun is None:
        raise InputError(
            f"form={slot.form} needs a pronoun=... or a gender=... for {referent.name}"
        )
    if slot.form == "reflexive" and (slot.ending or slot.role in ("subject", "possessive")):
        raise InputError("form=reflexive contradicts a subject or a possessive")


def read_slots(
    text: str, pieces: Sequence[Piece], markup: Markup, table: EntityTable, source: str
) -> list[Slot]:
    """One for each piece that is a slot. An entity's attributes may stand in any of its slots."""
    written = []
    for piece in pieces:
        if piece.kind == "slot":
            with _placed(text, piece.start, source):
                written.append(_parse(piece, MARKUPS.get(piece.markup, markup), table))
    cast, slots, line, counted = _Cast(written, table), [], 1, 0
    for entry in written:
        start, end = entry.piece.start, entry.piece.end
        line, counted = line + text.count("\n", counted, start), start
        role, form = entry.attributes.get("role", ""), entry.attributes.get("form", "")
        ending = entry.piece.text.partition("]]")[2]
        with _placed(text, start, source):
            referent = cast.referent(entry)
        slots.append(Slot(referent, start, end, line, ending, role, form, entry.markup))
    for slot in slots:
        if slot.form:
            with _placed(text, slot.start, source):
                _check_form(slot)
    return slots
