"""The scores that a run prints as it ends."""

from collections.abc import Sequence

from regbench.report import names
from regbench.report.leaders import leader, ranking
from regbench.report.section import Section
from regbench.report.table import SAMPLE_WARNING
from regbench.report.tables.scores import results_of


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Lay rows out in columns, for a terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _scores(section: Section) -> str:
    comparison = section.comparison
    results = {(r.system, r.metric): r for r in results_of(section) if r.subset == "all"}
    metrics = [
        metric for metric in section.scoring.main_metrics() if ranking(section, comparison, metric)
    ]

    def figure(system: str, metric: str) -> str:
        result = results.get((system, metric))
        if result is None or result.value is None:
            return ""
        published = (
            "" if result.published is None else f" ({names.figure(metric, result.published)})"
        )
        return names.figure(metric, result.value) + published

    systems = [*ranking(section, comparison, section.scoring.headline), *section.titles]
    rows = [
        [section.titles.get(system, system), *figures]
        for system in dict.fromkeys(systems)
        if any(figures := [figure(system, metric) for metric in metrics])
    ]
    has_published = any("(" in cell for row in rows for cell in row[1:])
    aside = ", with the published figure in brackets" if has_published else ""
    table = aligned([["System", *map(names.with_direction, metrics)], *rows])
    return f"{section.title}, {section.set_title}{aside}:\n{table}" if rows else ""


def headline(sections: Sequence[Section]) -> str:
    """List every system's scores on the first corpus, and then the best system on each."""
    parts = [SAMPLE_WARNING if sections[0].sample else "", _scores(sections[0])]
    rows = [
        [section.title, best.measure, best.score, f"{best.system}, {best.standing}"]
        for section in sections
        if (best := leader(section, section.comparison, section.scoring.headline))
    ]
    if rows:
        parts.append(f"The best system on each corpus:\n{aligned(rows)}")
    return "\n\n".join(filter(None, parts))
