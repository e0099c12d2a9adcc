"""What the tables, the report and the method say of rows that are taken from stored runs."""

from collections.abc import Mapping, Sequence

from regbench.evaluation.transfer import is_from_stored_runs
from regbench.report.section import Section

MARK = "*"


def _is_mixed(section: Section) -> bool:
    """Say whether a table has rows of both kinds, so that each stored one needs its mark."""
    rows = section.titles.keys() - section.absent.keys()
    return bool(section.stored and rows - section.stored.keys())


def marked_titles(section: Section) -> dict[str, str]:
    """Return the rows' titles, with a mark on the stored ones unless all are."""
    mark = MARK if _is_mixed(section) else ""
    return section.titles | {row: section.titles[row] + mark for row in section.stored}


def stored_notes(section: Section) -> list[str]:
    """Say which rows were not trained in this run, and why any other had to be."""
    notes = []
    if section.stored:
        which = f"Each row marked {MARK} is" if _is_mixed(section) else "Every row is"
        notes.append(
            f"{which} a stored run, with all its stored seeds. It was trained on the same data and "
            "with the same settings, and is scored anew here."
        )
    by_cause: dict[str, list[str]] = {}
    for row, cause in section.not_stored.items():
        by_cause.setdefault(cause, []).append(section.titles[row])
    return notes + [
        f"Trained here, since {why}: {', '.join(rows)}." for why, rows in by_cause.items()
    ]


def naming_the_stored(is_stored: Mapping[str, bool]) -> list[str]:
    """Name those of a table's rows or cells that are from stored runs, where they have no mark."""
    stored = [title for title, is_it in is_stored.items() if is_it]
    which = "all" if len(stored) == len(is_stored) else ", ".join(stored)
    return [f"From stored runs, scored anew here: {which}."] if stored else []


def stored_rows_notes(section: Section) -> list[str]:
    """Name the corpus's stored rows."""
    rows = (row for row in section.titles if row not in section.absent)
    return naming_the_stored({section.titles[row]: row in section.stored for row in rows})


def stored_transfer_notes(sections: Sequence[Section], pattern: str) -> list[str]:
    """Name the stored cells of a table of transfer. `pattern` finds their folders."""
    titles, cells = {section.corpus: section.title for section in sections}, {}
    for section in sections:
        for row in (row for row in section.transferred if row in section.titles):
            cells[f"{section.title}'s own {section.titles[row]}"] = row in section.stored
        for folder in section.files[pattern]:
            cells[f"{titles[folder.name]} on {section.title}"] = is_from_stored_runs(folder)
    return naming_the_stored(cells)
