"""The command `regbench slots`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from regbench.cli.options import slot_options, workspace
from regbench.errors import InputError
from regbench.storage.files import atomic, write_text
from regbench.storage.tables import csv_text

if TYPE_CHECKING:
    import pandas as pd


def _checked(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".csv", ".parquet"):
        raise click.BadParameter("its name must end in .csv or .parquet")
    return path


output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_checked,
    help="Write a .csv or .parquet file instead of printing.",
)


def _as_csv(table: "pd.DataFrame") -> str:
    cells = table.astype(object).where(table.notna(), "")
    return csv_text(list(table.columns), cells.to_numpy().tolist())


def save_table(table: "pd.DataFrame", path: Path) -> None:
    try:
        if path.suffix.lower() == ".csv":
            write_text(path, _as_csv(table))
        else:
            with atomic(path) as aside:
                table.to_parquet(aside, index=False)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", path) from None


@click.command()
@click.argument("corpus")
@output_option
@slot_options
def slots(
    corpus: str,
    output: Path | None,
    split: str | None,
    systems: tuple[str, ...],
    settings: tuple[str, ...],
    configfiles: tuple[Path, ...],
) -> None:
    """Give a table with a row for each slot, system and seed, as CSV.

    It has the slot's features and answer, and the system's prediction and scores. The workflow
    first builds whatever is missing or out of date.
    """
    from regbench.pipeline.slots import slots_in

    table = slots_in(workspace(settings, configfiles), corpus, split, systems, not systems)
    if output:
        save_table(table, output)
    else:
        click.echo(_as_csv(table), nl=False)
