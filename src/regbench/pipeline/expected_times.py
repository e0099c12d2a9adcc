"""The jobs of a run as the line of progress sees them: their titles and their expected times."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from regbench.pipeline import resources
from regbench.pipeline.placement import Placement
from regbench.pipeline.progress import Job, place_of
from regbench.pipeline.receipts.call import Call


class Planned(NamedTuple):
    rule_name: str
    wildcards: dict[str, str]
    log: Path | None
    call: Call | None  # none for a user's own rule


def _training_seconds(call: Call, cost: str | resources.Cost, sets: set[str]) -> float | None:
    """Estimate a training's time. A set that is yet to be made counts as the mean of the others."""
    made = {}
    for file in sets:
        with suppress(FileNotFoundError):
            made[file] = Path(file).stat().st_size / 1e6
    if not made and call.inputs["train"]:
        return None
    megabytes = sum(made.get(file) or fmean(made.values()) for file in call.inputs["train"])
    return resources.training_seconds(cost, megabytes, call.settings["settings"])


def described_jobs(planned: Mapping[int, Planned], placement: Placement) -> dict[int, Job]:
    """Give each planned job a title and an expected time."""
    jobs, training_sets = {}, set[str]()
    for number, (rule_name, wildcards, log, call) in planned.items():
        step = call.job.rpartition(".")[2] if call else rule_name
        if call and step == "train":
            system = call.settings["system"]
            cost, title = placement.cost_of(system), placement.project.systems[system].title
            training_sets.update(call.inputs["train"])
            jobs[number] = Job(
                f"training {title}{wildcards['run'].removeprefix(system)}{place_of(wildcards)}",
                cost if isinstance(cost, str) else system,
                partial(_training_seconds, call, cost, training_sets),
                log,
            )
        else:
            title = f"{step} {wildcards.get('run', '')}".strip() + place_of(wildcards)
            jobs[number] = Job(title, "", lambda: resources.SECONDS_OF_A_JOB, log)
    return jobs
