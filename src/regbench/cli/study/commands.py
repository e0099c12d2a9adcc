"""`regbench study`: the commands that make a study and take its results out."""

import json
import subprocess
import sys
from pathlib import Path

import click

from regbench.cli.study import payments, plan, raters
from regbench.cli.study.lookup import (
    current_design,
    load_project,
    pilot_option,
    preset_of,
    preset_option,
    with_store,
)
from regbench.errors import InputError
from regbench.human.analysis.exclusions import inattentive_raters
from regbench.human.design.consent import CONSENT_FILE
from regbench.human.design.lists import check_design
from regbench.human.design.questions import COLUMNS, QUESTIONS_FILE
from regbench.human.design.study import Rating
from regbench.human.storage import roster
from regbench.human.storage.asked_questions import served_questions
from regbench.human.storage.folder import back_up, freeze, refuse_existing
from regbench.human.storage.raters import COMPLETE, DEMOGRAPHICS
from regbench.human.storage.screens import ReadScreen, read_screens
from regbench.human.storage.study_store import StudyStore
from regbench.language.display import plain
from regbench.storage.tables import csv_text


@click.group(commands=[plan.plan, payments.payments, payments.match, *raters.COMMANDS])
def study() -> None:
    """Create a human evaluation, and look after it.

    STUDY is a study's folder, or its name in studies/.
    """


def _build(target: Path, preset: str) -> bool:
    """Run the workflow for one target, and say whether it succeeded."""
    command = ["regbench", "run", str(target), "--config", f"preset={preset}"]
    return subprocess.run([sys.executable, "-m", *command]).returncode == 0


@study.command()
@click.argument("name")
@preset_option
def create(name: str, preset: str | None) -> None:
    """Draw the study NAME of config.yaml from the predictions, and freeze it in studies/."""
    from regbench.pipeline.rule_inputs import studies

    project = load_project(preset)
    design = studies.drawable_design(project, name)
    draft, folder = project.results / f"studies/{name}.json", studies.study_folder(project, name)
    refuse_existing(folder)
    check_design(name, design)
    if not _build(draft, project.config.preset):
        hint = "" if preset else " To try one without the real corpora, add --preset sample."
        raise InputError(f"the study's texts could not be made.{hint}")
    freeze(draft, folder)
    store = StudyStore(folder)
    made = store.study
    click.echo(
        f"{folder}: {len(made.items):,} items in {len(made.lists)} lists, for "
        f"{len(made.lists) * made.design.raters} raters and {made.judgements:,} judgements."
    )
    if store.scale.self_paced:
        click.echo(
            f"Write the second and third question of each text in {folder / QUESTIONS_FILE}."
        )
    click.echo(
        f"Put your own wording in {folder / CONSENT_FILE}, then try: regbench serve {folder} "
        "--pilot"
    )


@study.command()
@with_store
def preview(store: StudyStore) -> None:
    """Print every list's texts, with their systems."""
    for number, indices in enumerate(store.study.lists, 1):
        for item in (store.study.items[index] for index in indices):
            click.echo(f"== list {number}, {item.text}, {item.system}\n{plain(item.paragraphs)}\n")


@study.command()
@with_store
def table(store: StudyStore) -> None:
    """Build the study's table from the ratings so far, and print it."""
    preset, name = preset_of(store.folder), store.folder.absolute().name
    if preset is None:
        raise InputError("is not in studies/ here, where the tables look for it", store.folder)
    project = load_project(preset)
    if name not in project.config.studies:
        raise InputError(f"the config has no study {name}; add it under `studies`")
    target = project.results / f"tables/{project.study_table(name)}.md"
    if not _build(target, preset):
        sys.exit(1)
    click.echo(target.read_text(encoding="utf-8"))
    click.echo(f"This is {target}. The same table is beside it as .tex and .csv.", err=True)


@study.command()
@with_store
@click.argument("folder", type=click.Path(path_type=Path))
def backup(store: StudyStore, folder: Path) -> None:
    """Copy the study into a new FOLDER. It may be live."""
    back_up(store, folder)


@study.command()
@with_store
@click.option("--demographics", is_flag=True, help="Print the raters' optional details instead.")
@click.option("--times", is_flag=True, help="Print each sentence and question of a reading study.")
@click.option("--questions", is_flag=True, help="Print a reading study's questions as served.")
@pilot_option
def export(store: StudyStore, demographics: bool, times: bool, questions: bool) -> None:
    """Print the ratings of those who finished, as CSV under pseudonyms."""
    if demographics + times + questions > 1:
        raise InputError("give only one of --demographics, --times and --questions")
    if (times or questions) and not store.scale.self_paced:
        raise InputError("--times and --questions are for a reading study")
    if questions:
        served = [(*place, q.wording, *q.answers) for place, q in served_questions(store).items()]
        if not served:
            raise InputError("holds no questions until the study is served", store.path)
        click.echo(csv_text(COLUMNS, served), nl=False)
        return
    # Whoever tries a pilot seldom goes to the end, and it is their comments that matter.
    statuses = (*COMPLETE, "working", "late") if store.is_pilot else COMPLETE
    failed = {} if store.is_pilot else inattentive_raters(store)
    failed = failed if failed and current_design(store).exclusions else {}
    for pseudonym, why in failed.items():
        click.echo(f"{pseudonym} is left out: {why}.", err=True)
    header: tuple[str, ...]
    rows: list[tuple[object, ...]]
    if demographics:
        header = ("participant", *DEMOGRAPHICS)
        rows = [
            (rater.pseudonym, *(json.loads(rater.demographics).get(n, "") for n in DEMOGRAPHICS))
            for rater in store.raters()
            if rater.status in statuses
        ]
    elif times:
        header, rows = ReadScreen._fields, list(read_screens(store, statuses))
    else:
        header, rows = Rating._fields, list(store.ratings(statuses))
    click.echo(csv_text(header, [row for row in rows if row[0] not in failed]), nl=False)


@study.command()
@with_store
@click.option("--yes", is_flag=True, help="Do not ask first.")
def clear_pilot(store: StudyStore, yes: bool) -> None:
    """Delete the pilot's raters and answers. The real ones are not touched."""
    if not yes:
        click.confirm(f"Delete the pilot's answers in {store.folder} for good?", abort=True)
    click.echo(f"The pilot is empty. Raters deleted: {roster.clear(store.other())}.")
