"""The report's plots, for one corpus."""

import csv
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from regbench.evaluation.forms import FORM_ACCURACY
from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.results import Result
from regbench.report import names
from regbench.report.render.plots import INK, Style, label_of, panels
from regbench.report.section import MODELS, Section, is_numbers_by_name
from regbench.report.tables.scores import results_of

_PANEL_WIDTH = 3.3  # inches, at which its type can be read on a phone and in a paper's column
_LINE_HEIGHT = 0.2
_LONGEST_TITLE = 20
_CURVES = {"loss": "Training loss", "dev_accuracy": "Dev accuracy", "dev_f1": "Dev pronoun F1"}


@dataclass(frozen=True)
class Plot:
    """A plot whose file has its panels side by side, while a page shows each by itself."""

    name: str
    caption: str
    panels: Mapping[str, Callable[[Axes], None]]  # by what each shows
    height: float

    def figure(self, labels: Sequence[str]) -> Figure:
        figure, axes = panels(len(labels), _PANEL_WIDTH, self.height)
        for axis, label in zip(axes, labels, strict=True):
            self.panels[label](axis)
        handles, titles = axes[0].get_legend_handles_labels()
        figure.legend(
            handles,
            titles,
            loc="outside lower center",
            ncols=2 * len(labels),
            frameon=False,
            columnspacing=1,
            handletextpad=0.4,
        )
        return figure


@dataclass(frozen=True)
class _Painter:
    titles: Mapping[str, str]
    styles: Mapping[str, Style]

    def title(self, system: str) -> str:
        title = label_of(system, self.titles[system])
        return title if len(title) <= _LONGEST_TITLE else f"{title[:10]}…{title[-9:]}"

    def scores(self, label: str, results: Sequence[Result], axis: Axes) -> None:
        for row, result in enumerate(results):
            colour, marker = self.styles[result.system]
            axis.plot([result.ci_low or 0, result.ci_high or 0], [row, row], color=colour)
            axis.plot(result.value or 0, row, marker, color=colour, markersize=5)
        axis.plot([], [], "o-", color=INK, markersize=4, label="ours, 95% interval")
        published = [(r.published, row) for row, r in enumerate(results) if r.published is not None]
        if published:
            axis.plot(*zip(*published, strict=True), "x", color=INK, label="published")
        axis.set_yticks(range(len(results)), [self.title(result.system) for result in results])
        axis.set(xlabel=label.replace(" (", "\n("), ylim=(len(results) - 0.4, -0.6))
        axis.grid(axis="y", alpha=0.25)

    def curves(self, key: str, histories: Mapping[str, list[dict[str, float]]], axis: Axes) -> None:
        for system, history in histories.items():
            values = [epoch.get(key, math.nan) for epoch in history]
            colour, marker = self.styles[system]
            epochs = range(1, len(values) + 1)
            axis.plot(epochs, values, color=colour, marker=marker, label=self.title(system))
        axis.set(xlabel="Epoch", ylabel=_CURVES[key])
        axis.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]

    def cost(self, results: Sequence[Result], seconds: Mapping[str, float], axis: Axes) -> None:
        sign = 1 if ALL_METRICS[results[0].metric].lower_is_better else -1
        for result in sorted(results, key=lambda result: sign * (result.value or 0)):
            colour, marker = self.styles[result.system]
            point = seconds[result.system], result.value or 0
            axis.plot(*point, marker, color=colour, label=self.title(result.system))
        measure = names.with_direction(results[0].metric).replace(" (", "\n(")
        axis.set(xscale="log", xlabel="Seconds of the training job", ylabel=measure)
        times = [seconds[result.system] for result in results]
        low, high = math.floor(math.log10(min(times))), math.ceil(math.log10(max(times)))
        axis.set_xlim(0.8 * 10**low, 1.25 * 10**high)  # so that it has labelled ticks
        axis.xaxis.set_major_formatter("{x:,g}")
        axis.xaxis.set_minor_formatter(NullFormatter())


def _training_seconds(section: Section, benchmarks: Path) -> dict[str, float]:
    """Read each training's time. No receipt covers these files, so a damaged one is left out."""
    seconds = {row: max(0.01, run.processor_seconds) for row, run in section.stored_runs.items()}
    for model in section.files[MODELS]:
        system = model.name
        file = benchmarks / model.parents[1].relative_to(benchmarks.parent) / f"train/{system}.tsv"
        with suppress(OSError, KeyError, StopIteration, TypeError, ValueError):
            rows = csv.DictReader(file.read_text().splitlines(), delimiter="\t")
            seconds[system] = max(0.01, float(next(rows)["s"]))
    return seconds


def _histories(section: Section) -> dict[str, list[dict[str, float]]]:
    """Collect the training curves of the models that have one."""
    return {
        system: history
        for system, model in section.models.items()
        if isinstance(history := model["details"].get("history"), list)
        and history
        and all(map(is_numbers_by_name, history))
    }


def _with_legend(systems: int) -> float:
    return 2.4 + _LINE_HEIGHT * math.ceil(systems / 2)


def plots_of(section: Section, styles: Mapping[str, Style], benchmarks: Path) -> Iterator[Plot]:
    painter = _Painter(section.titles, styles)
    scored = [result for result in results_of(section) if result.value is not None]

    def of(metric: str, subset: str = "all") -> list[Result]:
        return [result for result in scored if (result.metric, result.subset) == (metric, subset)]

    def score_plot(name: str, caption: str, by_label: Mapping[str, list[Result]]) -> Plot:
        drawn = {label: partial(painter.scores, label, rows) for label, rows in by_label.items()}
        return Plot(name, caption, drawn, 0.9 + _LINE_HEIGHT * max(map(len, by_label.values())))

    metrics = [m for m in section.scoring.main_metrics() if of(m)] or [FORM_ACCURACY]
    headline = metrics[0]
    yield score_plot("scores", "Scores", {names.with_direction(m): of(m) for m in metrics})
    if of(headline, "seen") and of(headline, "unseen"):
        halves = {
            f"{names.spelt_out(headline)} on {half} domains": of(headline, half)
            for half in ("seen", "unseen")
        }
        yield score_plot("domains", "Seen and unseen domains", halves)
    if histories := _histories(section):
        curves = {label: partial(painter.curves, key, histories) for key, label in _CURVES.items()}
        yield Plot("training", "Training curves", curves, _with_legend(len(histories)))
    seconds = _training_seconds(section, benchmarks)
    if timed := [result for result in of(headline) if result.system in seconds]:
        cost = {names.spelt_out(headline): partial(painter.cost, timed, seconds)}
        caption = (
            "Score against training time (of a resumed job, its last part; of a stored run, on the "
            "machine that made it)"
        )
        yield Plot("cost", caption, cost, _with_legend(len(timed)))
