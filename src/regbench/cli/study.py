import json
import subprocess
import sys
from pathlib import Path

import click

from regbench.human.folder import CONSENT_FILE, back_up, freeze, refuse_existing, study_folder
from regbench.human.store import Store
from regbench.human.study import Rating
from regbench.language.display import plain
from regbench.pipeline import studies
from regbench.pipeline.loading import load_config
from regbench.pipeline.paths import workflow_home
from regbench.pipeline.project import Project
from regbench.storage.tables import csv_text

the_study = click.argument(
    "store", metavar="STUDY", callback=lambda _, __, name: Store(study_folder(name))
)


@click.group()
def study() -> None:
    """Create a human evaluation, and look after it."""


@study.command()
@click.argument("name")
@click.option("--preset", type=click.Choice(["default", "sample", "paper", "full"]))
def create(name: str, preset: str | None) -> None:
    """Draw the study NAME of config.yaml from the predictions, and freeze it in studies/."""
    from regbench.human.design import check_design

    project = Project(load_config(workflow_home(), [], {"preset": preset} if preset else {}))
    design = studies.drawable_design(project, name)
    draft, folder = project.results / f"studies/{name}.json", studies.study_folder(project, name)
    refuse_existing(folder)
    check_design(name, design)
    command = ["regbench", "run", str(draft), "--config", f"preset={project.config.preset}"]
    if subprocess.run([sys.executable, "-m", *command]).returncode:
        sys.exit(1)
    freeze(draft, folder)
    made = Store(folder).study
    click.echo(
        f"{folder}: {len(made.items):,} items in {len(made.lists)} lists, for "
        f"{len(made.lists) * made.design.raters} raters and {made.judgements:,} judgements.\n"
        f"Put your own wording in {folder / CONSENT_FILE}, then try: regbench serve {folder} "
        "--pilot"
    )


@study.command()
@the_study
def preview(store: Store) -> None:
    """Print every list's texts, with their systems."""
    for number, indices in enumerate(store.study.lists, 1):
        for item in (store.study.items[index] for index in indices):
            click.echo(f"== list {number}, {item.text}, {item.system}\n{plain(item.paragraphs)}\n")


@study.command()
@the_study
def progress(store: Store) -> None:
    """Count each list's raters."""
    raters, statuses = store.raters(), ("finished", "working", "late", "excluded")
    click.echo("list  " + "  ".join([*statuses, "open"]))
    for number in range(len(store.study.lists)):
        counts = [
            sum((r.list, r.status) == (number, status) for r in raters) for status in statuses
        ]
        cells = [f"{count:{len(status)}}" for count, status in zip(counts, statuses, strict=True)]
        click.echo(
            f"{number + 1:4}  {'  '.join(cells)}  {store.study.design.raters - sum(counts[:2]):4}"
        )
    planned = len(store.study.lists) * store.study.design.raters
    click.echo(f"{sum(r.status == 'finished' for r in raters)} of {planned} raters have finished.")


@study.command()
@the_study
def payments(store: Store) -> None:
    """Print, as CSV, everybody who reached the end, excluded or not."""
    rows = [
        [
            r.participant,
            json.loads(r.platform).get("SESSION_ID", ""),
            r.status,
            round((r.active - r.started) / 60, 1),
        ]
        for r in store.raters()
        if r.step > len(store.pages(r))
    ]
    click.echo(csv_text(["participant", "session", "status", "minutes"], rows), nl=False)


@study.command()
@the_study
@click.argument("rater")
@click.option("--reason", required=True, help="It is printed under the table.")
def exclude(store: Store, rater: str, reason: str) -> None:
    """Leave out a rater, by id or pseudonym, and reopen the place. The answers are kept."""
    click.echo(f"Excluded. A place on list {store.exclude(rater, reason).list + 1} is open.")


@study.command()
@the_study
@click.argument("rater")
@click.confirmation_option(prompt="Erase this rater and all their answers for good?")
def erase(store: Store, rater: str) -> None:
    """Delete all that is stored about a rater, and reopen the place."""
    number = store.erase(rater).list + 1
    click.echo(f"Erased from list {number}. Backups and exports are not changed.")


@study.command()
@the_study
@click.argument("folder", type=click.Path(path_type=Path))
def backup(store: Store, folder: Path) -> None:
    """Copy the study into a new FOLDER. It may be live."""
    back_up(store, folder)


@study.command()
@the_study
@click.option("--demographics", is_flag=True, help="Print the raters' optional details instead.")
def export(store: Store, demographics: bool) -> None:
    """Print the ratings of those who finished, as CSV under pseudonyms."""
    if demographics:
        names = ["age", "gender", "english"]
        finished = [rater for rater in store.raters() if rater.status == "finished"]
        rows = [
            [r.pseudonym, *(json.loads(r.demographics).get(n, "") for n in names)] for r in finished
        ]
        click.echo(csv_text(["participant", *names], rows), nl=False)
    else:
        click.echo(csv_text(Rating._fields, store.ratings()), nl=False)
