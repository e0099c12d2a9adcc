"""`regbench ratings`: the analysis of ratings that were gathered elsewhere."""

import json
from itertools import groupby
from pathlib import Path

import click
import msgspec

from regbench.cli.output import json_option
from regbench.errors import InputError
from regbench.evaluation.results import Result
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Pairing, ScaleName
from regbench.human.storage.ratings_file import CRITERIA, read_ratings


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--scale",
    type=click.Choice(list(SCALES)),
    help="By default likert, or magnitude if most scores are over 10.",
)
@click.option("--pairing", type=click.Choice(["item", "rating"]), default="item", show_default=True)
@click.option(
    "--alpha",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    help="By default 0.01, and 0.05 on GREC's scales.",
)
@click.option("--no-exclusions", is_flag=True, help="Keep every rater and every score.")
@click.option(
    "--criterion",
    "criteria",
    multiple=True,
    help="An Answer column of an MTurk file that holds ratings; the usual names are known.",
)
@json_option
def ratings(
    file: Path,
    scale: ScaleName | None,
    pairing: Pairing,
    alpha: float | None,
    no_exclusions: bool,
    criteria: tuple[str, ...],
    as_json: bool,
) -> None:
    """Analyse a file of ratings.

    FILE has the columns participant, item, system, criterion and score, or is an MTurk batch file.
    It may also have list, subset and digest, as an export does. The original text is the system
    human, original or corpus. In a batch file, Answer.fluency is the score for Input.item and
    Input.system, and Answer.fluency_2 for Input.item_2 and Input.system_2.
    """
    from regbench.human.analysis.comparison import analyse
    from regbench.human.analysis.exclusions import rule_breakers

    all_ratings, scale, notes = read_ratings(
        file, scale, [name.lower() for name in criteria] or CRITERIA
    )
    alpha = alpha or SCALES[scale].analysis.alpha
    analysis, kept = analyse(all_ratings, scale, alpha, pairing, not no_exclusions)
    if not kept:
        raise InputError(
            f"has no rating left. {' '.join(analysis.notes)} Try --no-exclusions.", file
        )

    def best_first(result: Result) -> tuple[bool, str, str, float, str]:
        value = result.value or 0
        rank = value if SCALES[scale].lower_is_better(result.metric) else -value
        return result.subset != "all", result.subset, result.metric, rank, result.system

    results = sorted(analysis.results, key=best_first)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(results), ensure_ascii=False))
    else:
        width = max(len(result.system) for result in results)
        for heading, group in groupby(results, lambda r: f"{r.metric}, {r.subset}"):
            click.echo(heading)
            for r in group:
                bounds = "" if r.ci_low is None else f"({r.ci_low:.3f} to {r.ci_high:.3f})"
                click.echo(f"  {r.system:{width}}  {r.value:8.3f}  {bounds}  {r.letters}".rstrip())
    if not no_exclusions:
        breakers = rule_breakers(all_ratings, scale).items()
        notes += [f"{name} is left out: {why}." for name, why in sorted(breakers)]
    click.echo("\n".join(notes + analysis.notes), err=True)
