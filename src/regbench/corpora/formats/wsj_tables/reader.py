"""The WSJ dataset of Same et al. (2022) as its feature tables: ids, forms and features, no words.

`wsj_osu.rds` has a row for each reference. `wsj_isg.rds` adds the distance in words. It has no
ids: its rows are those of the first that have a form, in the same order.

The eleven classes of animacy are the entity types. Fourteen references have no form, and are not
scored.
"""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from regbench.corpora.folders import only_file
from regbench.corpora.reading import RawFile, Reading
from regbench.discourse import (
    Document,
    Entity,
    Expression,
    Reference,
    Role,
    Sentence,
    with_stable_ids,
)
from regbench.errors import InputError
from regbench.language.forms import FORMS

_ID = re.compile(r"(wsj_\d{4})_([1-9]\d{0,3})_(.+)_(\d+)")
_ROLES: dict[str, Role] = {
    "subj": "subject",
    "dobj": "object",
    "obl": "object",  # as a preposition's object is in the other corpora
    "poss": "possessive",
    "other": "other",
}
# The classes of `anim` are the entity types. These two are renamed, since the rules know them.
_TYPES = {"hu": "person", "doubt": "unknown"}


class Row(NamedTuple):
    document: str
    sentence: int  # from 0, though the ids count from 1
    token: int
    chain: str
    form: str  # empty, like what follows, for the few rows that have only an id
    role: str
    animacy: str
    is_old: bool
    word_distance: int | None


def _table(files: Sequence[RawFile], name: str, columns: list[str]) -> tuple[list[Any], str]:
    """Return a table's rows, with None for a missing value, and the place of its file."""
    import rdata  # which brings pandas

    file = only_file(files, name, files[0].place.removesuffix(files[0].name).rstrip("/:"))
    try:
        with warnings.catch_warnings(action="ignore"):
            frame = rdata.conversion.convert(rdata.parser.parse_data(file.data, extension=".rds"))
    except Exception as error:  # the library has no error of its own
        raise InputError(f"is damaged, or is no R data file ({error!r})", file.place) from None
    for column in columns:
        if column not in getattr(frame, "columns", ()):
            raise InputError(f"has no column {column}", file.place)
    wanted = frame[columns].astype(object)
    return wanted.where(wanted.notna(), None).values.tolist(), file.place


def read_rows(files: Sequence[RawFile]) -> list[Row]:
    """Return the rows in the order of the table, with each repeated id once."""
    table, place = _table(files, "wsj_osu.rds", ["ref_id", "refex", "gm", "anim", "old_new"])
    distances, other_place = _table(files, "wsj_isg.rds", ["dis_pr_nmrc"])
    if len(distances) != (with_form := sum(row[1] is not None for row in table)):
        cause = f"has {len(distances):,} rows, but {place} has {with_form:,} with a form"
        raise InputError(cause, other_place)
    remaining, rows = iter(distances), dict[str, Row]()
    for number, (name, form, role, animacy, old) in enumerate(table, 1):
        parts = _ID.fullmatch(str(name))
        for column, value, is_valid in (
            ("ref_id", name, parts),
            ("refex", form, form in (None, *FORMS)),
            ("gm", role, role in (None, *_ROLES)),
            ("old_new", old, old in (None, "yes", "no")),
        ):
            if not is_valid:
                raise InputError(f"row {number}: {value!r} cannot stand in {column}", place)
        assert parts is not None
        (distance,) = next(remaining) if form else (None,)
        if not isinstance(distance, int | float | None):
            raise InputError(f"{distance!r} cannot stand in dis_pr_nmrc", other_place)
        where = parts[1], int(parts[2]) - 1, int(parts[4]), parts[3]
        described = form or "", role or "other", animacy or "", old == "yes"
        rows.setdefault(name, Row(*where, *described, None if distance is None else int(distance)))
    return list(rows.values())


def paper_split(rows: Iterable[Row]) -> dict[str, str]:
    """Give each document its split: in the table's order, the last two tenths are test and dev.

    The authors have not stated this. It gives exactly the paper's 20,186 / 2,362 / 2,781.
    """
    documents = list(dict.fromkeys(row.document for row in rows))
    tenth = max(1, round(len(documents) / 10))
    splits = ["train"] * (len(documents) - 2 * tenth) + ["test"] * tenth + ["dev"] * tenth
    return dict(zip(documents, splits, strict=False))


def _slot(row: Row) -> Reference:
    attributes = {"status": "old"} if row.is_old else {}
    if row.word_distance is not None:
        attributes["word_distance"] = str(row.word_distance)
    gold = (Expression("", row.form),) if row.form else ()
    return Reference(
        "", row.chain, _ROLES[row.role], gold=gold, scored=bool(gold), attributes=attributes
    )


def _document(name: str, rows: list[Row]) -> Document:
    sentences: list[list[Reference]] = [[] for _ in range(max(row.sentence for row in rows) + 1)]
    classes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in sorted(rows, key=lambda row: (row.sentence, row.token)):
        sentences[row.sentence].append(_slot(row))
        classes[row.chain].update(filter(None, [row.animacy]))
    entities = {}
    for chain, counts in classes.items():
        animacy = max(counts, key=counts.__getitem__, default="doubt")
        entities[chain] = Entity(f"{name}/{chain}", _TYPES.get(animacy, animacy))
    content = tuple(Sentence(tuple(slots)) for slots in sentences)
    return with_stable_ids(Document(name, content, entities, metadata={"words": "none"}))


def read_wsj_tables(files: Sequence[RawFile], split: str = "") -> Reading:
    rows = read_rows(files)
    splits = paper_split(rows)
    by_document: defaultdict[str, list[Row]] = defaultdict(list)
    for row in (row for row in rows if split in ("", splits[row.document])):
        by_document[row.document].append(row)
    reading = Reading()
    for name, mentions in by_document.items():
        reading.counts["mentions"] += len(mentions)
        reading.skipped["row_without_form"] += sum(not row.form for row in mentions)
        reading.add(_document(name, mentions), files[0].place)
    return reading
