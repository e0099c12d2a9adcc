"""`regbench study plan`: what a study will cost, and what it can show."""

import json
import math
from pathlib import Path
from statistics import median

import click

from regbench.cli.output import json_option
from regbench.cli.study.lookup import current_design, find_study, load_project, preset_option
from regbench.errors import InputError
from regbench.human.design import duration
from regbench.human.design.lists import check_design
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Design
from regbench.human.storage.study_store import STUDY_FILE, StudyStore

_POSITIVE = click.FloatRange(0, 1e9, min_open=True)


def _design(name: str, preset: str | None) -> tuple[Design, StudyStore | None]:
    """Return the frozen design and its study if there is one, or else the config's design."""
    from regbench.pipeline.rule_inputs.studies import study_folder

    if "/" not in name and not Path(name, STUDY_FILE).exists():
        project = load_project(preset)
        if (folder := study_folder(project, name) / STUDY_FILE).exists():
            name = str(folder.parent)
        elif name in project.config.studies:
            return project.config.studies[name], None
        else:
            known = ", ".join(project.config.studies)
            raise InputError(f"there is no study {name}; the config has {known}")
    store = StudyStore(find_study(name, preset))
    return current_design(store), store


def _minutes(design: Design, store: StudyStore | None) -> tuple[float, str]:
    """Return the minutes that one rater needs, and where that figure comes from."""
    if store:
        for source in (store, store.other()):
            if taken := [rater.minutes for rater in source.finishers()]:
                of_whom = "pilot" if source.is_pilot else "study"
                return median(taken), f"the median of the {len(taken)} who finished the {of_whom}"
        words, kind = duration.counted_words(list(store.study.texts.values())), "counted"
    else:
        words, kind = duration.assumed_words(design), "assumed"
    return duration.estimated_minutes(design, words), (
        f"an estimate, from {words:.0f} words a text ({kind}), {duration.WORDS_A_MINUTE} words a "
        f"minute and {duration.SECONDS_AN_ANSWER} seconds an answer"
    )


@click.command()
@click.argument("name")
@click.option(
    "--hourly-rate",
    "--rate",
    type=_POSITIVE,
    default=12.0,
    show_default=True,
    help="In any currency.",
)
@click.option(
    "--fee", type=click.FloatRange(0, 1000), default=0.0, help="The platform's, in percent."
)
@click.option("--minutes", type=_POSITIVE, help="For each rater; by default measured or estimated.")
@click.option("--sd", type=_POSITIVE, help="The standard deviation of one system's scores.")
@preset_option
@json_option
def plan(
    name: str,
    hourly_rate: float,
    fee: float,
    minutes: float | None,
    sd: float | None,
    preset: str | None,
    as_json: bool,
) -> None:
    """Give the raters, minutes and cost of the study NAME, and the difference it can detect.

    The minutes are the median of those who finished the study or its pilot, or else an estimate
    from the words. Replacements for dropped raters cost extra.
    """
    from regbench.human.design.power import POWER, detectable_difference

    if any(math.isnan(number or 0) for number in (hourly_rate, fee, minutes, sd)):
        raise InputError("an option is not a number")
    design, store = _design(name, preset)
    check_design(name, design)
    scale, raters = SCALES[design.scale], design.lists * design.raters
    minutes, basis = (minutes, "as given") if minutes else _minutes(design, store)
    pay = round(hourly_rate * minutes / 60, 2)
    cost = round(raters * pay * (1 + fee / 100), 2)
    spread, shift = sd or scale.assumed_sd, detectable_difference(design)
    if as_json:
        figures = {
            "raters": raters,
            "minutes": round(minutes, 1),
            "minutes_basis": basis,
            "hourly_rate": hourly_rate,
            "fee": fee,
            "pay": pay,
            "cost": cost,
            "sd": spread,
            "detectable_difference": round(shift * spread, 3) if math.isfinite(shift) else None,
        }
        click.echo(json.dumps(figures))
        return
    fees = f"with a fee of {fee:g}%" if fee else "before the platform's fee (--fee)"
    detectable = (
        f"{shift * spread:.2f} {scale.unit} between two systems, found in {POWER:.0%} of simulated "
        f"studies at alpha {design.alpha:g}"
        if math.isfinite(shift)
        else "no difference, however large"
    )
    click.echo(
        f"Design      {f'frozen in {store.folder}' if store else 'as in the config'}\n"
        f"Raters      {raters}, on {design.lists} lists of "
        f"{duration.texts_for_each_rater(design):.3g} texts\n"
        f"Minutes     {minutes:.1f} each: {basis}\n"
        f"Pay         {pay:,.2f} each, at {hourly_rate:g} an hour\n"
        f"Cost        {cost:,.2f}, {fees}\n"
        f"Detectable  {detectable}\n"
        f"            if one system's scores have a standard deviation of {spread:g} "
        f"({'as given' if sd else 'assumed; see --sd'})"
    )
