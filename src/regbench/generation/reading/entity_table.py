"""Entities that are described once, in a table, for any number of texts."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from regbench.errors import InputError
from regbench.generation.reading.attributes import OF_AN_ENTITY, check_agreement, checked, tidy
from regbench.storage.tables import read_rows

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*(?:e[-+]?\d+)?")
# What R, pandas, databases and spreadsheets write into a cell that has no value.
_NO_VALUE = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "None", "nan", "NaN", "\\N", "-"}
_FAILED_FORMULA = re.compile(r"#(REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)")
_AS_TYPED = str.maketrans("\u2018\u2019\u02bc\u201c\u201d\u2010\u2011\u2013\u2014", "'''\"\"----")
_COLUMNS = ("id", "name", *OF_AN_ENTITY)
Rows = Iterable[Mapping[str, str | None]] | Mapping[str, Mapping[str, str | None]]


@dataclass
class EntityTable:
    by_id: dict[str, dict[str, str]] = field(default_factory=dict)  # attributes, and the name
    ids_by_name: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _id_patterns: set[str] = field(default_factory=set)
    _spellings: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add(self, row: Mapping[str, str | None]) -> None:
        if not isinstance(row, Mapping):
            raise InputError("should be a mapping from columns to values")
        cells = {_column(c): _cell(_column(c), value) for c, value in row.items()}
        if len(cells) < len(row):
            raise InputError("gives one column twice; label is another word for name")
        name = cells.get("name") or cells.get("id")
        if not name:
            raise InputError("has neither a name nor an id")
        if cells.get("name") == "":  # or readers would see the id
            raise InputError(f"has no name for the id {name}")
        key = cells.get("id") or name
        if key in self.by_id:
            cause = f"the id {key}" if cells.get("id") else f"the name {key}; give each row an id"
            raise InputError(f"repeats {cause}")
        stated = {c: checked(c, value) for c, value in cells.items() if value and c in OF_AN_ENTITY}
        check_agreement(name, stated)
        self.by_id[key] = {"name": name, **stated}
        self.ids_by_name[name].append(key)
        if key != name and _NUMBER.search(key):
            self._id_patterns.add(_NUMBER.sub("0", key.lower()))
        for spelling in (key, name):
            self._spellings[_plain(spelling)].add(spelling)

    def spelling(self, label: str) -> str:
        """Return the name or id as the table spells it, or unchanged if no one row is meant."""
        spellings = self._spellings.get(_plain(label), set())
        return min(spellings) if len(spellings) == 1 else label

    def lacks_id(self, label: str) -> bool:
        """Whether the label is like the table's ids but for its digits, and yet has no row."""
        is_listed = label in self.by_id or label in self.ids_by_name
        return not is_listed and _NUMBER.sub("0", label.lower()) in self._id_patterns


def _plain(label: str) -> str:
    """Undo what programs do to a label: curling its marks, or writing the id 1 as 1.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", label.translate(_AS_TYPED))


def _cell(column: str, value: object) -> str:
    """Return the text of a cell, which is empty if it only marks a missing value."""
    text = "" if value is None else tidy(str(value))
    if _FAILED_FORMULA.fullmatch(text):
        raise InputError(f"its {column} is {text}, which a spreadsheet writes for a failed formula")
    if (column, text) == ("pronoun", "None"):
        raise InputError("its pronoun is None; write none for no pronoun, or leave the cell empty")
    if column == "type":  # any word is a type, so a slip in "person" would pass unnoticed
        text = unicodedata.normalize("NFKC", text).rstrip(".")
    is_an_id = column == "id" and isinstance(value, str)  # NA is Namibia's
    return "" if text in _NO_VALUE and not is_an_id else text


def _column(heading: str) -> str:
    column = "name" if heading.lower() == "label" else heading.lower()
    if column not in _COLUMNS:
        hint = get_close_matches(column, _COLUMNS, n=1) or _COLUMNS
        raise InputError(f"has the unknown column {heading}; write {' or '.join(hint)}")
    return column


def _read(path: Path) -> EntityTable:
    table = EntityTable()
    rows = read_rows(path, lambda names: [] if {"id", "name", "label"} & set(names) else ["name"])
    try:
        for heading in dict.fromkeys(column for row in rows for column in row.values if column):
            _column(heading)
    except InputError as error:
        raise InputError(f"its header {error.cause}", path) from None
    for row in rows:
        try:
            if row[""]:
                raise InputError(f"has the value {row['']} in a column without a heading")
            table.add({column: value for column, value in row.values.items() if column})
        except InputError as error:
            raise InputError(error.cause, path, row.line) from None
    return table


def entity_table(entities: EntityTable | Path | str | Rows | None) -> EntityTable:
    """From a file, from rows, or from a mapping of each id or name to its attributes."""
    if isinstance(entities, EntityTable):
        return entities
    if isinstance(entities, Path | str):
        return _read(Path(entities))
    if isinstance(entities, Mapping):
        entities = [
            {"id": key, **row} if isinstance(row, Mapping) else row for key, row in entities.items()
        ]
    table = EntityTable()
    for number, row in enumerate(entities or (), 1):
        try:
            table.add(row)
        except InputError as error:
            raise InputError(error.cause, f"the entities, row {number}") from None
    return table
