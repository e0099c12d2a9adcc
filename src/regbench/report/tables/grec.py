"""The GREC tables: scores with Tukey's homogeneous subsets, subdomains, and correlations."""

from collections.abc import Sequence

from regbench.corpora.catalogue import known_corpus
from regbench.evaluation.coreference import CRA
from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.results import Comparison, Correlation, Result
from regbench.report import names
from regbench.report.published import published
from regbench.report.section import Section
from regbench.report.table import Block, Cell, Table
from regbench.report.tables.coreference import cra_notes, original_cra
from regbench.report.tables.scores import by_subset, detectable_notes, grid, intervals

_CORPUS_TEXTS = "human"
_PUBLISHED_ONLY = {_CORPUS_TEXTS: "Corpus texts", "junlg": "JUNLG"}


def _results(section: Section, comparison: Comparison | None) -> list[Result]:
    """Ours, then rows for the systems that only the chapter has."""
    results = comparison.results if comparison else []
    figures = {
        (system, metric): figure
        for (_, system, metric), figure in published(section.published_as).items()
        if metric in ALL_METRICS
    }
    ours = {result.system for result in results}
    results += [Result(system=s, metric=metric) for s, metric in figures if s not in ours]
    on_originals = original_cra(comparison) if comparison else None
    if on_originals is not None and _CORPUS_TEXTS not in ours:
        results = [r for r in results if (r.system, r.metric) != (_CORPUS_TEXTS, CRA)]
        results.append(Result(system=_CORPUS_TEXTS, metric=CRA, value=on_originals))
    for result in results:
        result.corpus, result.split = section.corpus, section.split_title
        if result.subset == "all" and (figure := figures.get((result.system, result.metric))):
            result.published, result.published_on = float(figure.value), figure.subset
    if known_corpus(section.corpus).has_embedded_slots:
        return results
    return [result for result in results if not ALL_METRICS[result.metric].needs_embedded_slots]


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


def grec_table(section: Section) -> Table:
    table = Table(f"Automatic evaluation on {section.title}", sample=section.sample)
    comparison = Comparison.load(section.comparison) if section.comparison else None
    results, titles = _results(section, comparison), _PUBLISHED_ONLY | section.titles
    table.add_results(results)
    overall = [result for result in results if result.subset == "all"]
    counts = section.counts().get(section.split)
    heading = "Published figures only"
    if counts:
        heading = f"{section.set_title.capitalize()} ({counts['references']:,} references)"
    main = grid(heading, overall, titles)
    table.blocks.append(main)
    for test_set in {result.published_on for result in overall} - {""}:
        ours = ""
        if counts:
            ours = f"Every figure outside brackets is ours, on the {section.split_title} set. "
        main.notes.append(
            f"{ours}In brackets: the figure that Belz et al. (2010) published on test set "
            f"{test_set}, which has three human versions of each text and is not public."
        )
    if any(result.system == "junlg" and result.value is None for result in overall):
        main.notes.append("JUNLG is not described well enough to build.")
    main.notes += section.data_notes()
    if comparison is None or counts is None:
        return table

    tests = [
        f"{names.heading(a.metric)} F({a.between}, {a.within}) = {a.f:.1f}, p = {a.p:.2g}"
        for a in comparison.anovas
        if a.subset == "all" and any(result.metric == a.metric for result in overall)
    ]
    reading = (
        f"Letters are homogeneous subsets by Tukey's HSD at {comparison.alpha:g}, on the scores of "
        "single texts; A is the best."
    )
    reading = comparison.notes[0] if comparison.focus else reading
    main.notes.append(f"{reading} One-way ANOVA: {'; '.join(tests) or 'nothing varies'}.")
    main.notes += detectable_notes(section, comparison, ["all"]) + cra_notes(section, comparison)
    if counts["titles_in_train"]:
        main.notes.append(
            f"{counts['titles_in_train']} of these texts share a title with a training text."
        )
    main.notes += [f"Signature: {comparison.signature}", *section.system_notes()]
    if any(result.subset != "all" for result in results):
        for name in (name for name, metric in section.scoring.metrics.items() if metric.is_main):
            table.blocks.append(by_subset(results, name, titles, "subdomain"))
            table.blocks[-1].notes.append(reading)
    metrics = [name for name in ALL_METRICS if any(r.metric == name for r in overall)]
    table.blocks.append(
        correlation_block(
            "Correlations between the measures", comparison.correlations, metrics, metrics
        )
    )
    table.blocks.append(intervals(heading, overall, titles))
    return table
