"""The report's plots, for one corpus."""

import csv
import math
from collections.abc import Iterator, Mapping
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from regbench.evaluation.forms import FORM_ACCURACY
from regbench.evaluation.results import Result
from regbench.report import names
from regbench.report.automatic import results_of
from regbench.report.plots import panels
from regbench.report.section import Section, is_numbers_by_name
from regbench.systems.base import describe_model

_OURS, _PUBLISHED = "#1d57b0", "#c2570c"


def _scores(section: Section, by_label: Mapping[str, list[Result]]) -> Figure:
    systems = len(next(iter(by_label.values())))
    figure, axes = panels(len(by_label), width=4.2, height=0.9 + 0.22 * systems)
    for axis, (label, results) in zip(axes, by_label.items(), strict=True):
        rows = range(len(results))
        low, high = ([getattr(r, end) for r in results] for end in ("ci_low", "ci_high"))
        axis.hlines(rows, low, high, color=_OURS)
        axis.plot(
            [r.value or 0 for r in results],
            rows,
            "o",
            color=_OURS,
            markersize=4,
            label="ours, 95% interval",
        )
        if theirs := [
            (r.published, row) for row, r in enumerate(results) if r.published is not None
        ]:
            axis.plot(*zip(*theirs, strict=True), "x", color=_PUBLISHED, label="published")
        axis.set_yticks(rows, [section.titles[result.system] for result in results])
        axis.set(xlabel=label, ylim=(len(results) - 0.4, -0.6))
        axis.grid(axis="y", alpha=0.25)
    figure.legend(
        *axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=2, frameon=False
    )
    return figure


def _curves(section: Section, histories: Mapping[str, list[dict[str, float]]]) -> Figure:
    labels = {"loss": "Training loss", "dev_accuracy": "Dev accuracy", "dev_f1": "Dev pronoun F1"}
    figure, axes = panels(len(labels), width=2.8, height=2.3)
    for axis, (key, label) in zip(axes, labels.items(), strict=True):
        for system, history in histories.items():
            values = [epoch.get(key, math.nan) for epoch in history]
            axis.plot(range(1, len(values) + 1), values, ".-", label=section.titles[system])
        axis.set(xlabel="Epoch", ylabel=label)
        axis.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes[0].legend(frameon=False)
    return figure


def _cost(section: Section, results: list[Result], seconds: Mapping[str, float]) -> Figure:
    timed = sorted((r for r in results if r.system in seconds), key=lambda r: -(r.value or 0))
    figure, (axis,) = panels(1, width=8.4, height=max(2.8, 0.6 + 0.19 * len(timed)))
    for number, result in enumerate(timed):
        point = seconds[result.system], result.value or 0
        axis.plot(*point, "osD^v"[number // 10 % 5], label=section.titles[result.system])
    axis.set(
        xscale="log",
        xlabel="Seconds of the training job",
        ylabel=names.spelt_out(results[0].metric),
    )
    axis.xaxis.set_major_formatter("{x:,g}")
    axis.xaxis.set_minor_formatter(NullFormatter())
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _seconds(benchmark: Path) -> float:
    with benchmark.open() as file:
        return max(0.01, float(next(csv.DictReader(file, delimiter="\t"))["s"]))


def _has_history(details: Mapping[str, object]) -> bool:
    """A user's system may keep anything under this name."""
    history = details.get("history")
    return isinstance(history, list) and bool(history) and all(map(is_numbers_by_name, history))


def figures(section: Section, benchmarks: Path) -> Iterator[tuple[str, str, Figure]]:
    """Each with its file's name and its caption."""
    metrics = section.scoring.main_metrics()
    results = results_of(section)

    def of(metric: str, subset: str = "all") -> list[Result]:
        return [
            r for r in results if (r.metric, r.subset) == (metric, subset) and r.value is not None
        ]

    metrics = [metric for metric in metrics if of(metric)] or [FORM_ACCURACY]
    yield "scores", "Scores", _scores(section, {names.spelt_out(m): of(m) for m in metrics})
    if of(metrics[0], "seen") and of(metrics[0], "unseen"):
        halves = {
            f"{names.spelt_out(metrics[0])} on {half} domains": of(metrics[0], half)
            for half in ("seen", "unseen")
        }
        yield "domains", "Seen and unseen domains", _scores(section, halves)
    details = {
        system: describe_model(folder)["details"] for system, folder in section.models.items()
    }
    if histories := {s: model["history"] for s, model in details.items() if _has_history(model)}:
        yield "training", "Training curves", _curves(section, histories)
    files = {
        system: benchmarks / model.parents[1].relative_to(benchmarks.parent) / f"train/{system}.tsv"
        for system, model in section.models.items()
    }
    if seconds := {system: _seconds(file) for system, file in files.items() if file.exists()}:
        yield (
            "cost",
            "Cost against accuracy (a job that was resumed counts only its last part)",
            _cost(section, of(metrics[0]), seconds),
        )
