"""The pieces of Markdown that the reference pages share."""

from collections.abc import Iterable, Sequence

from regbench.report.bibliography import author_and_year, records

COMMAND = "python -m regbench.reference"


def page(title: str, source: str, *parts: str) -> str:
    notice = f"<!-- Do not edit: `{COMMAND}` writes this page from {source}. -->"
    return "\n\n".join(filter(None, [notice, f"# {title}", *parts])) + "\n"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = ([" ".join(cell.replace("|", r"\|").split()) for cell in row] for row in rows)
    lines = [headings, ["---"] * len(headings), *cells]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def code(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def cited(keys: Iterable[str]) -> str:
    """Cite records of references.bib, each with a link if it has an address."""

    def link(key: str) -> str:
        record = records()[key]
        address = f"https://doi.org/{record['doi']}" if "doi" in record else record.get("url")
        return f"[{author_and_year(key)}]({address})" if address else author_and_year(key)

    return "; ".join(map(link, keys))
