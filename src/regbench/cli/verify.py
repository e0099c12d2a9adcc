"""The command `regbench verify`."""

from pathlib import Path

import click

from regbench.errors import InputError
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import workflow_home
from regbench.pipeline.verification import DIFFERENT, Verifier, trained_rows


@click.command()
@click.option("--preset", help="The preset that the run had, if not that of config.yaml.")
@click.option(
    "--configfile",
    "files",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A further config file that the run had.",
)
def verify(preset: str | None, files: tuple[Path, ...]) -> None:
    """Hold the systems that you trained against the stored runs.

    Each is the same, within chance, or different. If one is different, the exit status is 1.
    """
    project = Project(load_config(workflow_home(), files, {"preset": preset} if preset else {}))
    split = project.config.evaluation.split
    if not (rows := list(trained_rows(project, split))):
        cause = f"has no {split} predictions of a trained system that is also stored"
        raise InputError(f"{cause}; run the workflow first", project.results)
    verifier, differences = Verifier(project, split, len(rows)), 0
    for corpus, system, outcome, evidence in map(verifier.verdict, rows):
        click.echo(f"{corpus} {system}: {outcome}{evidence and f' ({evidence})'}")
        differences += outcome == DIFFERENT
    if differences:
        raise click.ClickException(f"{differences} of {len(rows)} differ from the stored runs")
