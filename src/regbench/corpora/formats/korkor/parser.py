"""One of KorKor's files: its sentences of rows, and the chains that their links make."""

import re
from collections import Counter
from typing import NamedTuple

from regbench.corpora.reading import RawFile
from regbench.errors import InputError
from regbench.storage.tables import unquoted_cells

# Of the other types, `holo` links a part to its whole, and `arb` has no antecedent.
_COREFERENCE = ("coref", "prs", "dem", "rel", "refl", "recip", "poss", "speak", "addr")
# A zero's id ends in its role. The corpus has one id with a stray "_", and one head with a colon.
_ID = re.compile(r"_|_?[0-9]+([.:][0-9]+)*(\.[A-Z]+)?")


class Row(NamedTuple):
    """The columns that are read, under their names in the header."""

    id: str
    form: str
    lemma: str
    upostag: str
    feats: str
    deprel: str
    head: str
    sent_id: str
    corefhead: str
    coreftype: str

    @property
    def key(self) -> str:
        """The name by which a link points to it."""
        return f"{self.sent_id}:{self.id}"

    @property
    def is_zero(self) -> bool:
        return self.form == "DROP" and not self.is_spoken

    @property
    def is_spoken(self) -> bool:
        """False for a zero, and for a copula or another verb that the annotators have supplied."""
        return "." not in self.id


def parse_korkor(file: RawFile) -> list[list[Row]]:
    header: list[str] = []
    sentences: list[list[Row]] = []
    lines = list(unquoted_cells(file.text().rstrip().split("\n")))
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if not header:
            cells = [cell.lower() for cell in cells]
            if lacking := [name for name in Row._fields if name not in cells]:
                cause = f"should start with KorKor's header, with tabs; it lacks {lacking[0]}"
                raise InputError(cause, file.place, number)
            header = cells
            continue
        if len(cells) != len(header) or not all(cells[header.index(n)] for n in ("id", "form")):
            cause = f"should fill the {len(header)} columns of the header; is it cut short?"
            raise InputError(cause, file.place, number)
        row = Row(*(cells[header.index(name)] for name in Row._fields))
        if not row.sent_id.isdecimal():
            raise InputError("should have its sentence's number as sent_id", file.place, number)
        if not (_ID.fullmatch(row.id) and _ID.fullmatch(row.head)):
            raise InputError("should have numbers as its id and its head", file.place, number)
        if not sentences or sentences[-1][-1].sent_id != row.sent_id:
            if sentences and int(row.sent_id) < int(sentences[-1][-1].sent_id):
                cause = "goes back to an earlier sent_id; a file holds one document, in order"
                raise InputError(cause, file.place, number)
            sentences.append([])
        sentences[-1].append(row)
    if not any(row.is_spoken for rows in sentences for row in rows):
        raise InputError("has no words", file.place, 1)
    return sentences


def chains_of(rows: list[Row]) -> dict[str, str]:
    """Map the key of each row that has a chain to the chain's number."""
    places = {row.key: place for place, row in reversed(list(enumerate(rows)))}
    first = {key: key for key in places}

    def root(key: str) -> str:
        while first[key] != key:
            key = first[key]
        return key

    for row in rows:
        if row.coreftype in _COREFERENCE and row.corefhead in places:
            earlier, later = sorted((root(row.key), root(row.corefhead)), key=places.__getitem__)
            first[later] = earlier
    roots = {key: root(key) for key in places}
    sizes = Counter(roots.values())
    # Not by the first row's key, which would show a system that this row is a zero.
    chains = sorted((chain for chain, size in sizes.items() if size > 1), key=places.__getitem__)
    numbers = {chain: str(number) for number, chain in enumerate(chains, 1)}
    return {key: numbers[chain] for key, chain in roots.items() if chain in numbers}


def why_in_no_chain(row: Row) -> str:
    """Say why a zero or a row with a link is in no chain. Any other row is no mention."""
    if row.coreftype == "holo":
        return "part_of_its_antecedent"
    if row.coreftype in _COREFERENCE and row.corefhead != "_":
        return "link_to_nowhere"
    return "without_antecedent" if row.is_zero or row.coreftype.strip("_") else ""
