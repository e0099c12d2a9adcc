"""`regbench study`: the commands that follow, pay and leave out raters."""

import re
from collections import Counter

import click

from regbench.cli.study.lookup import current_design, pilot_option, with_store
from regbench.errors import InputError
from regbench.human.analysis.exclusions import dropped_raters
from regbench.human.storage import roster
from regbench.human.storage.erasure import erase_participant, scrub_results
from regbench.human.storage.raters import COMPLETE, PSEUDONYM, Rater, as_stored
from regbench.human.storage.study_store import StudyStore


def _places(store: StudyStore, rater: Rater) -> str:
    """Say how many places the rater's list has open now."""
    free, name = store.free_places()[rater.list], f"List {rater.list + 1}"
    if free < 0:
        return f"{name} is over its plan by {-free}, and takes nobody new."
    return f"{name} has {free} open place{'s' if free > 1 else ''}." if free else f"{name} is full."


def _dropped(store: StudyStore) -> dict[str, str]:
    """Find the raters whom the rules drop, unless the config turns the rules off."""
    reasons = dropped_raters(store)
    return reasons if reasons and current_design(store).exclusions else {}


@click.command()
@with_store
@pilot_option
def progress(store: StudyStore) -> None:
    """Count each list's raters, and name those whom the exclusion rules drop.

    A rater is finished, working, late (the place went to another) or excluded. The column open
    counts free places, and dropped the finished raters whom the rules leave out.
    """
    raters, reasons = store.raters(), _dropped(store)
    columns = ("finished", "working", "late", "excluded", "open", "dropped")
    click.echo("  ".join(["list", *columns]))
    for number, free in enumerate(store.free_places()):
        on_list = [rater for rater in raters if rater.list == number]
        counts = Counter[str](rater.status for rater in on_list)
        counts["finished"] += counts["reopened"]
        counts["open"] = max(free, 0)
        counts["dropped"] = sum(rater.pseudonym in reasons for rater in on_list)
        click.echo("  ".join([f"{number + 1:4}", *(f"{counts[c]:{len(c)}}" for c in columns)]))
    planned = len(store.study.lists) * store.study.design.raters
    finished = sum(rater.status in COMPLETE for rater in raters)
    click.echo(f"{finished} of {planned} raters have finished.")
    if reasons:
        click.echo(
            f"The exclusion rules drop {len(reasons)}, which leaves {finished - len(reasons)}:"
        )
    holding = [r for r in raters if r.pseudonym in reasons and r.status == "finished"]
    for rater in (rater for rater in raters if rater.pseudonym in reasons):
        place = "still holds the place" if rater in holding else "place reopened"
        click.echo(
            f"  {rater.pseudonym}, list {rater.list + 1}, {place}: {reasons[rater.pseudonym]}"
        )
    if holding and not store.is_pilot:
        click.echo(f"To give their places to new raters: regbench study reopen {store.folder}")


@click.command()
@with_store
def reopen(store: StudyStore) -> None:
    """Reopen the places of the raters whom the exclusion rules drop."""
    reasons = _dropped(store)
    raters = [r for r in store.raters() if r.pseudonym in reasons and r.status == "finished"]
    if not raters:
        click.echo("No place is held by a rater whom the rules drop.")
        return
    roster.reopen(store, raters)
    for rater in raters:
        click.echo(f"{rater.pseudonym} no longer holds a place. {_places(store, rater)}")


@click.command()
@with_store
@click.argument("rater")
@click.option("--reason", required=True, help="It is printed under the table, so name nobody.")
def exclude(store: StudyStore, rater: str, reason: str) -> None:
    """Leave out a rater, by id or pseudonym. The answers are kept, and `include` undoes it."""
    named = roster.named_rater(store, rater)
    roster.exclude(store, named, reason)
    outcome = {
        "excluded": "This rater was excluded already, and only the reason has changed.",
        "late": "Excluded. This rater had already lost the place.",
        "reopened": "Excluded. This rater's place had already been reopened.",
    }
    click.echo(f"{outcome.get(named.status, 'Excluded.')} {_places(store, named)}")
    click.echo(f"To undo it: regbench study include {store.folder} {named.pseudonym}")


@click.command()
@with_store
@click.argument("rater")
def include(store: StudyStore, rater: str) -> None:
    """Undo `exclude`, or `reopen`, for one rater."""
    named = roster.named_rater(store, rater)
    outcome = {
        "finished": "Included again, as finished.",
        "working": "Included again: the rater can go on.",
        "late": "No longer excluded, but the rater cannot go on until the list has a place.",
    }
    click.echo(f"{outcome[roster.include(store, named)]} {_places(store, named)}")
    if why := _dropped(store).get(named.pseudonym):
        click.echo(f"The exclusion rules still drop this rater: {why}.")


@click.command()
@with_store
@click.argument("rater")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase(store: StudyStore, rater: str, yes: bool) -> None:
    """Delete a rater's id, details and answers, in the pilot too. They cannot join again."""
    pilot = store.other()
    named = roster.find_rater(store, rater) or roster.find_rater(pilot, rater)
    # An earlier release may have erased the rater, and left the pseudonym in the results.
    is_leftover = not named and re.fullmatch(PSEUDONYM, as_stored(rater))
    participant = "" if is_leftover else (named or roster.named_rater(store, rater)).participant
    if not yes:
        click.confirm("Erase this rater and all their answers for good?", abort=True)
    in_pilot, in_study = pilot.by_participant(participant), store.by_participant(participant)
    if participant:
        changed = erase_participant(store, participant)
    elif not (changed := scrub_results(store.folder, [as_stored(rater)])):
        raise InputError(f"has no rater {rater}, and no result names one", store.folder)
    if in_pilot:
        click.echo("Erased from the pilot.")
    if in_study:
        click.echo(f"Erased from list {in_study.list + 1}. {_places(store, in_study)}")
    for path in changed:
        click.echo(f"The rater's name is overwritten in {path}.")
    click.echo("Backups, and exports outside results/, are not changed.")


COMMANDS = (progress, reopen, exclude, include, erase)
