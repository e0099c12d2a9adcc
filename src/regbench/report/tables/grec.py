"""The GREC tables: scores, subdomains, and correlations."""

from regbench.evaluation.coreference import RESOLVER_METRICS
from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.results import Result
from regbench.report.blocks import by_subset, correlation_block, grid, intervals
from regbench.report.notes import (
    cra_notes,
    data_notes,
    detectable_notes,
    original_score,
    system_notes,
)
from regbench.report.published import published
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import COMPARISON, MODELS, Section
from regbench.report.stored_notes import marked_titles
from regbench.report.table import Table

_CORPUS_TEXTS = "human"
_PUBLISHED_ONLY = {_CORPUS_TEXTS: "Corpus texts", "junlg": "JUNLG"}


def grec_results(section: Section) -> list[Result]:
    """List our results, and then rows for the systems that only Belz et al. (2010) have."""
    results = list(section.comparison.results) if section.has_data else []
    figures = {
        (system, metric): figure
        for (_, system, metric), figure in published(section.published_as).items()
        if metric in ALL_METRICS
    }
    ours = {result.system for result in results}
    results += [Result(system=s, metric=metric) for s, metric in figures if s not in ours]
    for metric in RESOLVER_METRICS if section.has_data and _CORPUS_TEXTS not in ours else ():
        if (value := original_score(section.comparison, metric)) is not None:
            results = [r for r in results if (r.system, r.metric) != (_CORPUS_TEXTS, metric)]
            results.append(Result(system=_CORPUS_TEXTS, metric=metric, value=value))
    results = section.labelled(result for result in results if section.shows(result.metric))
    for result in results:
        if result.subset == "all" and (figure := figures.get((result.system, result.metric))):
            result.published, result.published_on = float(figure.value), figure.subset
    return results


def _add(table: Table, section: Section) -> None:
    results, titles = grec_results(section), _PUBLISHED_ONLY | marked_titles(section)
    table.add_results(results)
    overall = [result for result in results if result.subset == "all"]
    counts = section.counts.get(section.split)
    heading = "Published figures only"
    if counts:
        heading = f"{section.set_title.capitalize()} ({counts['references']:,} references)"
    main = grid(heading, overall, titles, section.columns)
    main.is_open = True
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
    main.notes += data_notes(section)
    if counts is None:
        return

    comparison = section.comparison
    main.notes += comparison.notes + detectable_notes(section, comparison, ["all"])
    main.notes += cra_notes(section, comparison)
    if counts["titles_in_train"]:
        main.notes.append(
            f"{counts['titles_in_train']} of these texts share a title with a training text."
        )
    main.notes += system_notes(section)
    if any(result.subset != "all" for result in results):
        for name in (name for name, metric in section.scoring.metrics.items() if metric.is_main):
            table.blocks.append(by_subset(results, name, titles, "subdomain"))
            table.blocks[-1].notes.append(
                "The letters are from the same test, within each subdomain."
            )
    metrics = [name for name in ALL_METRICS if any(r.metric == name for r in overall)]
    table.blocks.append(
        correlation_block(
            "Correlations between the measures", comparison.correlations, metrics, metrics
        )
    )
    table.blocks.append(intervals(heading, overall, titles, section.columns))


GREC_SCORES = TableRecord(
    description="On a GREC corpus, the metrics of Belz et al. (2010), for the whole set and for "
    "each subdomain.",
    name="{corpus}",
    caption="Automatic evaluation on {section.title}",
    fill=each_corpus(_add),
    reads=(COMPARISON, MODELS),
    covers=lambda section: section.scoring.is_grec,
    chapter="Subsets and intervals",
    position=1,
)
