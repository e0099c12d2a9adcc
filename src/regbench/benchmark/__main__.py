import gc
import json
import resource
from pathlib import Path
from typing import Any

import click

from regbench.benchmark.generated import generated_document
from regbench.discourse import SPLITS, Document
from regbench.generation.models import find_model
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import workflow_home
from regbench.storage.datasets import read_dataset
from regbench.systems.base import system_class
from regbench.systems.library import load
from regbench.systems.registry import SYSTEMS

_NEURAL = ("att-copy", "att-meta", "profilereg", "att-meta-plus")
_RANKERS = ("ranker", "hybrid")
_MOST_GROWTH = 12
_DATASETS = Path("results/webnlg/dataset")


def _data(quick: bool) -> tuple[str, list[Document], list[Document]]:
    if (_DATASETS / "dev.parquet").exists():
        train, dev = (read_dataset(_DATASETS / f"{split}.parquet") for split in ("train", "dev"))
        return "WebNLG", train, dev[:: 4 if quick else 1]
    documents = [generated_document(number, 1 + number % 3) for number in range(10_000)]
    return (
        "generated text (build the WebNLG datasets for real figures)",
        documents[2000:],
        documents[: 500 if quick else 2000],
    )


def _filling(
    project: Project, name: str, train: list[Document], dev: list[Document]
) -> dict[str, float]:
    """Time how fast a model fills slots: the one in results/, or else one trained briefly."""
    from regbench.benchmark.networks import seconds

    model = project.results / "webnlg/models" / name
    settings = project.settings("webnlg", name) | {"iterations": 30}
    system = load(model) if model.is_dir() else system_class(SYSTEMS[name].target)(settings)
    if not model.is_dir():
        system.fit(train[:: len(train) // 400], [])
    hidden = [document.without_answers() for document in dev]
    slots = sum(len(document.targets()) for document in dev)
    return {"slots_per_second": slots / seconds(lambda: system.predict(hidden))}


def _speed(project: Project, names: tuple[str, ...], quick: bool) -> dict[str, Any]:
    from regbench.benchmark.networks import measure_network, multiplication_rates

    source, train, dev = _data(quick)
    figures: dict[str, Any] = {"data": source, **multiplication_rates()}
    for name in names or (*_NEURAL, "ranker"):
        if name in _RANKERS:
            figures[name] = _filling(project, name, train, dev)
            continue
        system: Any = system_class(SYSTEMS[name].target)(project.settings("webnlg", name))
        figures[name] = measure_network(
            system, train, dev, *((20, 4, 1) if quick else (250, 40, 3))
        )
    return figures | {"peak_memory_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000}


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_shown(item)}" for name, item in value.items())
    return f"{value:.2f}" if isinstance(value, float) else str(value)


@click.command()
@click.option("--quick", is_flag=True, help="Under a minute, and rougher.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option(
    "--preset", type=click.Choice(["default", "paper"]), default="default", help="Whose sizes."
)
@click.option(
    "--system", "names", type=click.Choice(_NEURAL + _RANKERS), multiple=True, help="Only these."
)
@click.option("--scaling", is_flag=True, help="Instead: every stage at ten times the size.")
@click.option("--readers", is_flag=True, help="Instead: the part of --scaling that reads corpora.")
@click.option("--raters", is_flag=True, help="Instead: 120 raters at once, with the server killed.")
@click.option("--generate", is_flag=True, help="Instead: filling 5,000 and 50,000 slots.")
@click.option(
    "--round-trip",
    "splits",
    type=click.Choice(SPLITS),
    multiple=True,
    help="Instead: filling these texts of GUM and LitBank, against what their authors wrote.",
)
def main(
    quick: bool,
    as_json: bool,
    preset: str,
    names: tuple[str, ...],
    scaling: bool,
    readers: bool,
    raters: bool,
    generate: bool,
    splits: tuple[str, ...],
) -> None:
    """Measure speed and memory, in fp32 on one thread of the CPU.

    By default it times each network against its plain version, and the ranker. It uses WebNLG if
    results/ has its datasets, and otherwise generated text. In JSON, a network's train_ratio and
    decode_ratio say how many times as fast as its plain version it is.
    """
    gc.set_threshold(200_000)  # as in a job
    project = Project(load_config(workflow_home(), [], {"preset": preset}))
    figures: dict[str, Any]
    if raters:
        from regbench.benchmark.raters import measure_raters

        figures = measure_raters(project.config.studies["webnlg"])
        figures["reading"] = measure_raters(project.config.studies["grec-msr-reading"])
    elif generate:
        from regbench.benchmark.long_text import measure_lengths

        figures = measure_lengths()
    elif splits:
        from regbench.benchmark.round_trip import measure_round_trip

        figures = dict(measure_round_trip(splits, load(find_model())))
    elif readers:
        from regbench.benchmark.scaling import measure_readers

        figures = measure_readers()
    elif scaling:
        from regbench.benchmark.scaling import measure_scaling

        settings = {
            name: project.settings("gum", name)
            for name in project.running("gum")
            if name != "att-copy"
        }
        figures = measure_scaling(
            {n: s | {"epochs": 1} if "epochs" in s else s for n, s in settings.items()}
        )
    else:
        figures = _speed(project, names, quick)
    lines = (f"{name}: {_shown(value)}" for name, value in figures.items())
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))
    if generate and any(times["ratio"] > _MOST_GROWTH for times in figures.values()):
        raise click.ClickException(f"ten times the slots took over {_MOST_GROWTH} times as long")
    faults = ("lost", "surplus", "lists_not_full")
    if raters and any(figures[fault] or figures["reading"][fault] for fault in faults):
        raise click.ClickException("the stored answers are not those that were acknowledged")


if __name__ == "__main__":
    main(prog_name="scripts/benchmark")
