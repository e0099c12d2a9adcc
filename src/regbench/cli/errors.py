"""The command `regbench errors`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from regbench.cli.options import slot_options, workspace
from regbench.cli.slots import output_option, save_table
from regbench.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


def _crossed(table: "pd.DataFrame") -> str:
    formats = dict.fromkeys(["slots", "errors"], lambda n: f"{n:,.1f}".removesuffix(".0"))
    return str(table.to_string(index=False, formatters=formats, float_format="%.2f", na_rep=""))


def _listed(table: "pd.DataFrame", first: str, second: str) -> Iterator[str]:
    for row in table.to_dict("records"):
        yield f"{row['slot']} ({row['entity']})"
        yield f"  {row.get('text_before', '')} [{row['answer']}] {row.get('text_after', '')}"
        for system, written in ((first, row["first"]), (second, row["second"])):
            yield f"  {'right' if row['right'] == system else 'wrong'}  {system}: {written}"
        yield ""
    counts = [f"{system} in {(table['right'] == system).sum():,}" for system in (first, second)]
    slots = f"{len(table):,} slot{'s' * (len(table) != 1)}"
    yield f"Just one is right in {slots}: {' and '.join(counts)}."


@click.command()
@click.argument("corpus")
@click.option(
    "--by",
    metavar="A,B",
    help="Columns of `regbench slots` to cross. A number with many values is cut into five bins.  "
    "[default: form]",
)
@click.option(
    "--disagree",
    nargs=2,
    metavar="A B",
    help="Instead, list the slots that just one of two systems gets right, with their first seeds.",
)
@output_option
@slot_options
def errors(
    corpus: str,
    by: str | None,
    disagree: tuple[str, str] | None,
    output: Path | None,
    split: str | None,
    systems: tuple[str, ...],
    settings: tuple[str, ...],
    configfiles: tuple[Path, ...],
) -> None:
    """Count each system's errors by kind of slot, or list where two systems disagree.

    The 95% intervals resample documents, or WebNLG's topics, as those of the tables do. With
    several seeds, the counts are means.
    """
    from regbench.evaluation.breakdown import breakdown, disagreements
    from regbench.pipeline.config.layer import suggestion
    from regbench.pipeline.slots import slots_in

    if disagree and (by or systems or disagree[0] == disagree[1]):
        raise click.UsageError("--disagree takes two different systems, and no --by or --system.")
    place, columns = workspace(settings, configfiles), (by or "form").replace(",", " ").split()
    slots = slots_in(place, corpus, split, disagree or systems, "identified" in columns)
    scored = set(slots.dropna(subset="correct")["system"])
    for system in (system for system in disagree or systems if system not in scored):
        raise InputError(f"{system} gives no words; its forms are scored in `regbench slots`")
    for name in (name for name in columns if name not in slots):
        raise InputError(f"there is no column {name}{suggestion(name, list(slots))}", "--by")
    if disagree:
        table = disagreements(slots, *disagree)
    else:
        table = breakdown(slots, columns, place.project.config.evaluation.seed)
    if output:
        names = {"first": f"by_{disagree[0]}", "second": f"by_{disagree[1]}"} if disagree else {}
        save_table(table.rename(columns=names), output)
    else:
        click.echo("\n".join(_listed(table, *disagree)) if disagree else _crossed(table))
