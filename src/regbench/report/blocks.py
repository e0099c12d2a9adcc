"""The blocks that several tables share."""

from collections.abc import Sequence

from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.results import Correlation, Result
from regbench.report import names
from regbench.report.table import Block, Cell, best_figures


def grid(
    heading: str, results: Sequence[Result], titles: dict[str, str], columns: Sequence[str] = ()
) -> Block:
    """Set systems down and metrics across, with the best of each column in bold.

    If the results have any of `columns`, only those are shown, in that order.
    """
    metrics = [name for name in ALL_METRICS if any(r.metric == name for r in results)]
    metrics.sort(key=lambda name: ALL_METRICS[name].column_group)
    metrics = [name for name in columns if name in metrics] or metrics
    cells = {(result.system, result.metric): result for result in results}

    def best(metric: str) -> set[str]:
        values = [r.value for r in results if r.metric == metric and r.value is not None]
        figures = (names.figure(metric, value) for value in values)
        return best_figures(figures, ALL_METRICS[metric].lower_is_better)

    def cell(result: Result | None) -> Cell:
        if result is None:
            return Cell("")
        aside = "" if result.published is None else names.figure(result.metric, result.published)
        if result.value is None:
            return Cell("", aside=aside)
        spread = "" if result.sd is None else f" ± {names.figure(result.metric, result.sd)}"
        figure = names.figure(result.metric, result.value)
        return Cell(figure + spread, result.letters, aside, bold=figure in best(result.metric))

    rows = [
        [Cell(titles.get(system, system)), *(cell(cells.get((system, m))) for m in metrics)]
        for system in dict.fromkeys(result.system for result in results)
    ]
    block = Block(heading, ["System", *(names.heading(metric) for metric in metrics)], rows)
    if any(result.sd is not None for result in results):
        block.notes.append("A figure with ± is the mean and standard deviation over seeds.")
    return block


def by_subset(results: Sequence[Result], metric: str, titles: dict[str, str], kind: str) -> Block:
    """Set systems down, and the genres or subdomains across, for one metric."""
    shown = [result for result in results if result.metric == metric and result.subset != "all"]
    subsets = list(dict.fromkeys(result.subset for result in shown))
    cells = {(r.system, r.subset): Cell(f"{r.value:.2f}", r.letters) for r in shown}
    rows = [
        [Cell(titles.get(system, system)), *(cells[system, subset] for subset in subsets)]
        for system in dict.fromkeys(result.system for result in shown)
    ]
    return Block(f"{names.heading(metric)} by {kind}", ["System", *subsets], rows)


def _interval(result: Result) -> str:
    return " to ".join(
        names.figure(result.metric, end or 0) for end in (result.ci_low, result.ci_high)
    )


def intervals(
    heading: str, results: Sequence[Result], titles: dict[str, str], columns: Sequence[str] = ()
) -> Block:
    """Lay out the results' confidence intervals as `grid` lays out their values."""
    bounded = [result for result in results if result.ci_low is not None]
    block = grid(f"{heading}, 95% bootstrap intervals", bounded, titles, columns)
    cells = {(r.system, names.heading(r.metric)): r for r in bounded}
    for system, row in zip(dict.fromkeys(r.system for r in bounded), block.rows, strict=True):
        bounds = [cells.get((system, metric)) for metric in block.header[1:]]
        row[1:] = [Cell(_interval(r) if r else "") for r in bounds]
    block.notes = []
    return block


def correlation_block(
    heading: str, coefficients: Sequence[Correlation], rows: Sequence[str], columns: Sequence[str]
) -> Block:
    cells = {}
    for item in coefficients:
        cell = Cell(f"{item.r:.3f}{'**' if item.p < 0.01 else '*' if item.p < 0.05 else ''}")
        cells[item.metric, item.other] = cells[item.other, item.metric] = cell
    return Block(
        heading,
        ["", *(names.heading(name) for name in columns)],
        [[Cell(names.heading(a)), *(cells.get((a, b), Cell("")) for b in columns)] for a in rows],
        ["Pearson's r over the systems. * is p < 0.05 and ** is p < 0.01, two-sided."],
    )
