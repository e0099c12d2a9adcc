"""The command `regbench export`."""

from pathlib import Path

import click

from regbench.cli.options import config_options, workspace

_FOLDERS = {"documents": "export", "pairs": "pairs"}


@click.command()
@click.argument("corpus")
@click.option(
    "--format",
    "layout",
    type=click.Choice(list(_FOLDERS)),
    default="documents",
    show_default=True,
    help="A line for each document, or a flat record for each slot, with the text before and "
    "after it. Hugging Face's load_dataset reads the folder of pairs.",
)
@config_options
def export(
    corpus: str, layout: str, settings: tuple[str, ...], configfiles: tuple[Path, ...]
) -> None:
    """Write a corpus as JSON lines for a model that is trained elsewhere, and print the folder.

    Test has no answers. A corpus in folds gets a folder for each fold.
    """
    from regbench.pipeline.rule_inputs.data import refuse_licensed_export

    place = workspace(settings, configfiles)
    place.check_corpus(corpus)
    project = place.project
    refuse_licensed_export(project, corpus)
    folders = [project.results / part / _FOLDERS[layout] for part in project.trained_on(corpus)]
    place.build(folders)
    click.echo("\n".join(map(str, folders)))
