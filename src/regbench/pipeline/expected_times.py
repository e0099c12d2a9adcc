"""The jobs of a run as the line of progress sees them: their titles and their expected times."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from regbench.pipeline import resources
from regbench.pipeline.config.project import Project
from regbench.pipeline.placement import Placement
from regbench.pipeline.progress import Job, place_of
from regbench.pipeline.receipts.call import Call
from regbench.systems.runs import system_of, with_first_seed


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


def _stored_seconds(project: Project, corpus: str, run: str) -> float | None:
    """Return the processor time of the stored run, if one has the same settings."""
    stored, run = project.stored, with_first_seed(run)
    file = stored.file(corpus, run)
    if not (stored.is_built_in(system_of(run)) and file.is_file()):
        return None
    record, place = stored.record(file), project.corpus(corpus)
    is_alike = not (place.path or stored.other_settings(record, project.settings(corpus, run)))
    on_cpu = record.made_with["device"].startswith("cpu")
    return record.processor_seconds if is_alike and on_cpu else None


def described_jobs(planned: Mapping[int, Planned], placement: Placement) -> dict[int, Job]:
    """Give each planned job a title and an expected time."""
    jobs, training_sets = {}, set[str]()
    for number, (rule_name, wildcards, log, call) in planned.items():
        step = call.job.rpartition(".")[2] if call else rule_name
        if call and step == "train":
            system = call.settings["system"]
            cost, title = placement.cost_of(system), placement.project.systems[system].title
            training_sets.update(call.inputs["train"])
            stored = _stored_seconds(placement.project, wildcards["corpus"], wildcards["run"])
            jobs[number] = Job(
                f"training {title}{wildcards['run'].removeprefix(system)}{place_of(wildcards)}",
                cost if isinstance(cost, str) else system,
                partial(float, stored)
                if stored
                else partial(_training_seconds, call, cost, training_sets),
                log,
            )
        else:
            title = f"{step} {wildcards.get('run', '')}".strip() + place_of(wildcards)
            jobs[number] = Job(title, step, lambda: resources.SECONDS_OF_A_JOB, log, False)
    return jobs
