"""The records of references.bib, by their keys. Where the ACL Anthology has a key, it is that."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import bibtexparser
from pylatexenc.latex2text import LatexNodes2Text


@cache
def records() -> dict[str, dict[str, str]]:
    """Read each record's fields."""
    text = Path(__file__).with_name("references.bib").read_text(encoding="utf-8")
    parser = bibtexparser.bparser.BibTexParser(ignore_nonstandard_types=False)
    return dict(bibtexparser.loads(text, parser).entries_dict)


def bibtex(keys: Iterable[str]) -> str:
    """Write these records, sorted by key and laid out as references.bib is."""
    writer = bibtexparser.bwriter.BibTexWriter()
    writer.indent, writer.add_trailing_comma = "  ", True
    writer.display_order_sorting = bibtexparser.bwriter.SortingStrategy.PRESERVE
    cited = bibtexparser.bibdatabase.BibDatabase()
    cited.entries = [  # the parser reverses a record's fields, and drops their lines' indents
        {name: value.replace("\n", "\n    ") for name, value in reversed(records()[key].items())}
        for key in set(keys)
    ]
    return str(writer.write(cited))


@cache
def author_and_year(key: str) -> str:
    """Cite a record in plain text, such as "Same et al. 2022"."""
    record = records()[key]
    names = " ".join(LatexNodes2Text().latex_to_text(record["author"]).split()).split(" and ")
    surnames = [name.partition(",")[0] for name in names]
    authors = f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames)
    return f"{authors} {record['year']}"
