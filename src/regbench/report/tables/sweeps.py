"""Sweeps on dev: those of the config, that of ATT+Meta's context, and the rankers' ablations."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from regbench.evaluation.results import Result
from regbench.evaluation.scores import Scores
from regbench.report import names
from regbench.report.blocks import grid
from regbench.report.notes import data_notes, pretraining_notes
from regbench.report.record import TableRecord
from regbench.report.section import Section, SweptRun
from regbench.report.stored_notes import naming_the_stored
from regbench.report.table import Table
from regbench.systems.runs import system_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_AXES = {"k": "K, sentences on each side", "train_share": "Share of the training documents"}


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return " and ".join(map(_shown, value)) or "nothing"
    return value if isinstance(value, str) else json.dumps(value)


def _described(values: dict[str, Any]) -> str:
    return ", ".join(f"{key} {_shown(value)}" for key, value in values.items())


def _title(run: SweptRun) -> str:
    return f"{run.title} {_described(run.values)}".strip()


def _fill(table: Table, sections: Sequence[Section]) -> None:
    """Compare a sweep's runs with each other alone. The CSV has a column for each setting."""
    (section,) = sections
    runs = {run.name: run for run in section.sweeps[0].runs}
    scores = {name: list(map(Scores.load, run.scores)) for name, run in runs.items()}
    comparison = section.compare(scores, section.scoring.metrics)
    subsets = ["all", "seen", "unseen"] if section.hold_out else ["all"]
    results = section.labelled((r for r in comparison.results if r.subset in subsets), split="dev")
    results = [result for result in results if section.shows(result.metric)]
    for result in results:
        result.source = "stored" * runs[result.system].is_stored
    titles = {name: _title(run) for name, run in runs.items()}
    table.title += " and ".join(dict.fromkeys(run.title for run in runs.values()))
    for subset in subsets:
        heading = f"{section.title} dev set" + ("" if subset == "all" else f", {subset}")
        shown = [result for result in results if result.subset == subset]
        table.blocks.append(grid(heading, shown, titles, section.columns))
    table.blocks[0].notes += comparison.notes + data_notes(section)
    pretrained = (run.title for name, run in runs.items() if system_of(name) in section.pretrained)
    table.blocks[0].notes += pretraining_notes(pretrained)
    table.blocks[0].notes += naming_the_stored({titles[n]: r.is_stored for n, r in runs.items()})
    keys = list(dict.fromkeys(key for run in runs.values() for key in run.values))
    table.add_results(results)
    table.columns = [*table.columns, *keys]
    table.records = [
        (*record, *(_shown(runs[result.system].values.get(key, "")) for key in keys))
        for record, result in zip(table.records, results, strict=True)
    ]


def _plot(table: Table, sections: Sequence[Section]) -> "Figure":
    """Draw the main metrics against one setting, with a line for each combination of the others."""
    from regbench.report.render.plots import COLOURS, add_title, label_of, panels

    (section,) = sections
    runs, fields = section.sweeps[0].runs, Result.__struct_fields__
    results = (Result(**dict(zip(fields, record, strict=False))) for record in table.records)
    scores = {(r.system, r.metric): r for r in results if r.subset == "all"}
    ticks = {
        key: list(dict.fromkeys(_shown(r.values[key]) for r in runs)) for key in runs[0].values
    }
    across = max(ticks, key=lambda key: (key == "train_share", len(ticks[key])))
    is_numeric = all(type(run.values[across]) in (int, float) for run in runs)
    lines: dict[str, list[SweptRun]] = {}
    for run in sorted(runs, key=lambda run: run.values[across]) if is_numeric else runs:
        others = {key: value for key, value in run.values.items() if key != across}
        lines.setdefault(_described(others), []).append(run)
    metrics = [m for m in section.scoring.main_metrics() if (runs[0].name, m) in scores]
    figure, axes = panels(len(metrics))
    for axis, metric in zip(axes, metrics, strict=True):
        for number, (label, line) in enumerate(lines.items()):
            places = [r.values[across] if is_numeric else _shown(r.values[across]) for r in line]
            points = [scores[run.name, metric] for run in line]
            low, value, high = (
                [getattr(p, n) for p in points] for n in ("ci_low", "value", "ci_high")
            )
            colour, marker = COLOURS[number % len(COLOURS)], "osD^v"[number % 5]
            if is_numeric:
                axis.fill_between(places, low, high, color=colour, alpha=0.15, linewidth=0)
                axis.set_xticks(places)
            else:
                axis.vlines(places, low, high, color=colour, alpha=0.5)
                axis.tick_params("x", labelrotation=30)
            axis.plot(
                places, value, marker + ("-" if is_numeric else ""), color=colour, label=label
            )
        axis.set(xlabel=_AXES.get(across, across), ylabel=names.with_direction(metric))
    if len(lines) > 1:
        handles, labels = axes[0].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside lower center", ncols=2, frameon=False)
    system = label_of(system_of(runs[0].name), runs[0].title)
    add_title(figure, f"{system} on {section.title} dev, with 95% intervals", section.sample)
    return figure


def _has_runs(section: Section, suffix: str) -> bool:
    sweeps = (sweep for sweep in section.sweeps if sweep.table == section.corpus + suffix)
    return any(run.values for sweep in sweeps for run in sweep.runs) and SWEEP.covers(section)


SWEEP = TableRecord(
    description="`CORPUS-sweep-SYSTEM` has the dev scores and the plot of one of `sweeps`.",
    name=lambda section: [sweep.table for sweep in section.sweeps if sweep.is_configured],
    caption="Sweep of ",
    fill=_fill,
    reads=(),
    covers=lambda section: section.has_data and not section.folds,
    needs="the data of {corpus}, in one split",
    plot=_plot,
)
CONTEXT_SWEEP = replace(
    SWEEP,
    description="ATT+Meta on dev with 1 to 5 sentences on each side. It is made on request.",
    name="{corpus}-sweep",
    covers=lambda section: _has_runs(section, "-sweep"),
    needs=f"{SWEEP.needs}, and att-meta among the systems",
    is_default=lambda section: False,
)
ABLATION = replace(
    CONTEXT_SWEEP,
    description="`ranker`, and `hybrid` if the corpus lists it, on dev without each of their "
    "parts. It is made on request.",
    name="{corpus}-ablation",
    covers=lambda section: _has_runs(section, "-ablation"),
    needs=f"{SWEEP.needs}, and ranker among the systems; the preset stored needs its stored runs",
    caption="Ablation of ",
    plot=None,
)
