"""What the tables, the report and the method say of rows that are taken from stored runs."""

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
    if records := section.stored_runs.values():
        which = f"Each row marked {MARK} is" if _is_mixed(section) else "Every row is"
        versions = ", ".join(sorted({run.made_with["regbench"] for run in records}))
        notes.append(
            f"{which} a stored run of regbench {versions}, with all its stored seeds. It was "
            "trained on the same data and with the same settings, and is scored anew here."
        )
    by_cause: dict[str, list[str]] = {}
    for row, cause in section.not_stored.items():
        by_cause.setdefault(cause, []).append(section.titles[row])
    return notes + [
        f"Trained here, since {why}: {', '.join(rows)}." for why, rows in by_cause.items()
    ]
