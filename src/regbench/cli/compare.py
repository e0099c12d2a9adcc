"""The command `regbench compare`."""

import json
import subprocess
import sys
from pathlib import Path

import click
import msgspec

from regbench.corpora.handed_in import is_xml, read_handed_in
from regbench.discourse import Prediction
from regbench.errors import InputError
from regbench.evaluation.comparison import compare as compare_scores
from regbench.evaluation.p_values import p_figure
from regbench.evaluation.protocols import PROTOCOLS, count
from regbench.evaluation.results import Comparison
from regbench.evaluation.signature import signature
from regbench.pipeline.config.layer import suggestion
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import workflow_home
from regbench.report import names
from regbench.report.headline import aligned
from regbench.storage.datasets import read_dataset
from regbench.storage.exports import check_stated_export, export_digest, read_splits, states_export
from regbench.systems.runs import system_of

Runs = list[dict[str, Prediction]]


def _project(corpus: str) -> Project:
    known = load_config(workflow_home(), [], {}).corpora
    if corpus not in known:
        raise InputError(f"there is no corpus {corpus}{suggestion(corpus, list(known))}")
    project = Project(load_config(workflow_home(), [], {"corpora": {corpus: {"enabled": True}}}))
    if corpus not in project.available:
        raise InputError(f"{corpus} has no `path` in config.yaml, or `only` leaves it out")
    return project


def _build(project: Project, corpus: str) -> None:
    """Have the workflow bring the corpus's datasets and their digests up to date."""
    parts = dict.fromkeys([corpus, *project.trained_on(corpus)])
    targets = [project.results / part / "digests.json" for part in parts]
    if not all(map(Path.exists, targets)):
        click.echo(
            f"Building the dataset of {corpus}, which can take a few minutes once.", err=True
        )
    enabled = "corpora=" + json.dumps({corpus: {"enabled": True}})
    command = [sys.executable, "-m", "regbench", "run", *map(str, targets), "--config", enabled]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise click.ClickException(f"the dataset could not be built:\n{done.stdout[-2000:]}")


def _stored_runs(project: Project, corpus: str, system: str, split: str) -> Runs:
    stored, parts = project.stored, project.trained_on(corpus)
    if not stored.is_built_in(system) or not all(map(Path.is_file, stored.files(corpus, system))):
        listed = stored.files(corpus, system)[0].parent.glob("*.xz")
        known = ", ".join(sorted({system_of(file.name) for file in listed})) or "none"
        cause = f"is neither a file nor a stored system; {corpus} has {known}"
        folder = project.results / corpus / "predictions" / split
        raise InputError(f"{cause}. A system that you trained has its file in {folder}/", system)
    if cause := stored.why_not(corpus, system):
        raise InputError(f"the stored {system} does not fit your config, since {cause}")
    datasets = [read_dataset(project.results / p / f"dataset/{split}.parquet", []) for p in parts]
    return stored.predictions(corpus, system, split, datasets)


def _check_export(project: Project, corpus: str, file: Path) -> None:
    if not is_xml(file) and states_export(file):
        folder = project.results / corpus / "dataset"
        splits = read_splits({s: folder / f"{s}.parquet" for s in project.splits(corpus)}, None)
        for note in check_stated_export(file, export_digest(splits), splits):
            click.echo(f"Note: {note}", err=True)


def _as_text(comparison: Comparison, stored: list[str]) -> str:
    def title(system: str) -> str:
        seeds = comparison.seed_count(system)
        aside = ", ".join([*["stored"] * (system in stored), *[f"{seeds} seeds"] * (seeds > 1)])
        return f"{system} ({aside})" if aside else system

    results = [result for result in comparison.results if result.subset == "all"]
    parts = []
    for metric in dict.fromkeys(result.metric for result in results):
        scores = [
            [
                title(r.system),
                *(names.figure(metric, v or 0) for v in (r.value, r.ci_low, r.ci_high)),
            ]
            for r in results
            if r.metric == metric
        ]
        tests = [
            [
                f"{t.system} - {t.other}",
                names.figure(metric, t.difference),
                p_figure(t.p_corrected, comparison.alpha, comparison.is_bound(t)),
            ]
            for t in comparison.tests
            if (t.subset, t.metric) == ("all", metric)
        ]
        rows = [[system, value, f"{low} to {high}"] for system, value, low, high in scores]
        table = [["", "Score", "95% interval"], *rows, ["", "Difference", "Corrected p"], *tests]
        parts.append(f"{names.with_direction(metric)}\n{aligned(table)}")
    units = "topics" if comparison.by_topic else "texts"
    method = (
        f"Intervals and paired tests resample whole {units}, "
        "and cover the seeds where there are several. p has Holm's correction."
    )
    return "\n\n".join([*parts, method, f"Signature: {comparison.signature}"])


@click.command()
@click.argument("systems", nargs=-1, required=True)
@click.option("--corpus", required=True, help="The corpus that the predictions are for.")
@click.option(
    "--split",
    type=click.Choice(["dev", "test"]),
    help="The split of the corpus. By default evaluation.split of the config.",
)
@click.option("--json", "as_json", is_flag=True, help="Print every metric and subset as JSON.")
def compare(systems: tuple[str, ...], corpus: str, split: str | None, as_json: bool) -> None:
    """Compare two or more SYSTEMS, with scores, intervals and paired tests.

    Each is a predictions file, or the name of a stored system such as ml-l. It needs no config,
    and builds the dataset if need be.
    """
    if len(systems) < 2 or len(set(systems)) < len(systems):
        raise click.UsageError("Give two or more systems, each once.")
    project = _project(corpus)
    settings, kind = project.config.evaluation, project.format(corpus)
    if (split := split or settings.split) not in project.splits(corpus):
        raise InputError(f"{corpus} is in folds, so it has no {split} set")
    _build(project, corpus)
    project.stored.check_data(True)
    documents = read_dataset(project.results / corpus / f"dataset/{split}.parquet", layers=[])
    stored = [name for name in systems if not Path(name).is_file() and not is_xml(Path(name))]
    runs = {name: _stored_runs(project, corpus, name, split) for name in stored}
    for name in (name for name in systems if name not in stored):
        runs[name] = [read_handed_in(Path(name), documents)]
        _check_export(project, corpus, Path(name))
    scores = {
        name: [count(kind.protocol, documents, run, kind.has_chains) for run in runs[name]]
        for name in systems
    }
    protocol = PROTOCOLS[kind.protocol]
    shown = protocol.metrics if as_json else protocol.main_metrics()
    metrics = {name: protocol.metrics[name] for name in shown}
    comparison = compare_scores(scores, metrics, settings.alpha, settings.resamples, settings.seed)
    comparison.signature = signature(
        corpus=corpus,
        split=split,
        data=scores[systems[0]][0].data,
        protocol=kind.protocol,
        alpha=settings.alpha,
        resamples=comparison.resamples,
        seed=settings.seed,
    )
    click.echo(msgspec.json.encode(comparison) if as_json else _as_text(comparison, stored))
