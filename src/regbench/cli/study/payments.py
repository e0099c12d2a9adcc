"""`regbench study payments` and `match`: who is to be paid."""

import re
from decimal import Decimal
from pathlib import Path

import click

from regbench.cli.study.lookup import pilot_option, with_store
from regbench.errors import InputError
from regbench.human.analysis.exclusions import dropped_raters, failed_checks
from regbench.human.storage import prolific
from regbench.human.storage.study_store import StudyStore
from regbench.storage.tables import csv_text


def _amount(typed: str) -> Decimal:
    is_money = re.fullmatch(r"[0-9]{0,6}[.,][0-9]{1,2}|[0-9]{1,6}", typed)
    if not is_money or not (amount := Decimal(typed.replace(",", "."))):
        raise InputError(f"--bonus needs an amount such as 1.50, and not {typed!r}")
    return amount


def _print_for_prolific(store: StudyStore, bonus: Decimal | None) -> None:
    """Print a line for each of Prolific's raters who reached the end, and name any in doubt."""
    finishers, dropped = store.finishers(), dropped_raters(store)
    listed = [rater for rater in finishers if prolific.is_participant(rater)]
    for rater in listed:
        click.echo(rater.participant + (f",{bonus:.2f}" if bonus else ""))
    for rater in finishers:
        why = rater.reason if rater.status == "excluded" else dropped.get(rater.pseudonym)
        if rater not in listed:
            click.echo(f"{rater.participant} did not come from Prolific: not listed.", err=True)
        elif why is not None:
            click.echo(f"{rater.participant} is listed, though excluded: {why}.", err=True)
    total = f" The bonuses come to {bonus * len(listed):,.2f}, before fees." if bonus else ""
    click.echo(f"Raters listed: {len(listed)}.{total}", err=True)


@click.command()
@with_store
@click.option("--approve", is_flag=True, help="Print the ids for Prolific's bulk approval instead.")
@click.option(
    "--bonus", metavar="AMOUNT", help="Print the lines for Prolific's bulk bonus, such as of 1.50."
)
@pilot_option
def payments(store: StudyStore, approve: bool, bonus: str | None) -> None:
    """Print, as CSV, everybody who reached the end, excluded or not."""
    if approve and bonus is not None:
        raise InputError("--approve and --bonus print different lists; ask for one at a time")
    if approve or bonus is not None:
        _print_for_prolific(store, None if bonus is None else _amount(bonus))
        return
    header, failed = ["participant", "session", "status", "minutes"], failed_checks(store)
    if store.study.design.attention_checks:
        header.append("failed_checks")
    rows = [
        (r.participant, r.session, r.status, round(r.minutes, 1), failed[r.pseudonym])
        for r in store.finishers()
    ]
    click.echo(csv_text(header, [row[: len(header)] for row in rows]), nl=False)


@click.command()
@with_store
@click.argument("file", type=click.Path(path_type=Path))
@pilot_option
def match(store: StudyStore, file: Path) -> None:
    """Match Prolific's export of submissions against those who finished, as CSV.

    FILE is the study's demographic data from Prolific. It needs the columns Participant id and
    Status, and may have Submission id and Completion code. Nothing from it is stored.
    """
    matches = prolific.match_submissions(store, prolific.read_submissions(file))
    click.echo(csv_text(prolific.Match._fields, matches), nl=False)
    doubtful = sum(row.verdict != prolific.AGREES for row in matches)
    click.echo(f"Rows that need a look: {doubtful} of {len(matches)}.", err=True)
