"""OpenBoek's tables in `features/`, which give each entity's type and natural gender."""

from dataclasses import replace

from regbench.corpora.chains.annotated import ENTITY_TYPES, Annotated
from regbench.corpora.reading import RawFile
from regbench.discourse import Gender
from regbench.errors import InputError
from regbench.storage.tables import unquoted_cells

# The last column lists the entity's mentions, which are the answers. It is not read.
_COLUMNS = ["filename", "sentno", "begin", "end", "gender", "number", "category"]
_GENDERS: dict[str, Gender | None] = {"m": "male", "f": "female", "fm": None, "n": None}
_TYPES = ENTITY_TYPES | {"OBJ": "object"}


def add_types_and_genders(text: Annotated, file: RawFile) -> None:
    """Find each row's entity by the place of a mention."""
    chains = {(span.sentence, span.start, span.end): span.chain for span in text.spans}
    rows = [line.strip().split("\t") for line in unquoted_cells(file.text().strip().split("\n"))]
    if rows[0][: len(_COLUMNS)] != _COLUMNS:
        raise InputError(f"should start with the columns {', '.join(_COLUMNS)}", file.place, 1)
    types, groups = {}, set()
    for number, cells in enumerate(rows[1:], 2):
        if cells == [""]:
            continue
        place = cells[1:4]
        if (
            len(cells) < len(_COLUMNS)
            or not all(map(str.isdecimal, place))
            or cells[4] not in _GENDERS
        ):
            cause = "should give a mention's sentence, start and end, and m, f, fm or n"
            raise InputError(cause, file.place, number)
        if (chain := chains.get((int(place[0]), int(place[1]), int(place[2])))) is None:
            raise InputError(f"describes a mention that {text.id} lacks", file.place, number)
        kind = _TYPES.get(cells[6].partition(".")[0], "other")
        types[chain] = "person" if cells[4] != "n" else "other" if kind == "person" else kind
        if gender := _GENDERS[cells[4]]:
            text.genders[chain] = gender
        if cells[5] == "pl":
            groups.add(chain)
    # That number is semantic, so it only mends the tag of a plural in the old spelling: "menschen".
    for span in (span for span in text.spans if span.chain in groups):
        if text.head(span).tag == "NN" and text.head(span).text.endswith("en"):
            text.retag(span, "NNS")
    text.spans = [replace(span, type=types.get(span.chain, span.type)) for span in text.spans]
