"""The tables of automatic metrics, with the published figure beside ours."""

from collections.abc import Sequence

from regbench.corpora.catalogue import known_corpus
from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.results import Comparison, Result
from regbench.report import names
from regbench.report.published import published
from regbench.report.section import Section
from regbench.report.table import Block, Cell, Table, best_figures
from regbench.report.tables.coreference import cra_notes

_AS_PUBLISHED = (
    'The columns marked "as publ." follow the scorer of Cunha et al. (2020), which leaves dates '
    "and other constants untokenised. Compare the paper's BLEU and text accuracy with those."
)
_TITLES = {
    "table2": "Table 2. Automatic evaluation on WebNLG",
    "table3": "Table 3. Automatic evaluation on WebNLG, seen and unseen domains",
    "table4": "Table 4. Automatic evaluation on long documents",
}


def results_of(section: Section) -> list[Result]:
    """Ours, each with the published figure that it can be set beside."""
    figures = published(section.published_as) if section.split == "test" else {}
    if section.comparison is None:
        rows = [key for key, figure in figures.items() if figure.table == "4"]
        results = [Result(subset=subset, system=s, metric=metric) for subset, s, metric in rows]
    else:
        results = Comparison.load(section.comparison).results
    scored = {(result.system, result.metric) for result in results}
    if section.comparison and not section.scoring.has_words:  # the cells that need words
        ours = {result.system for result in results}
        in_table = (key for key, figure in figures.items() if figure.table == "4")
        empty = [key for key in in_table if key[1] in ours and key[1:] not in scored]
        results += [Result(subset=subset, system=s, metric=metric) for subset, s, metric in empty]
    ours = {result.system for result in results}
    theirs = known_corpus(section.corpus).published_titles.keys() - ours  # no predictions are known
    results += [
        Result(subset=subset, system=s, metric=m) for subset, s, m in figures if s in theirs
    ]
    replaced = {(system, ALL_METRICS[metric].stands_for) for system, metric in scored}
    name = section.name
    for result in results:
        result.corpus, result.split = name, section.split
        metric = ALL_METRICS[result.metric].stands_for or result.metric
        figure = figures.get((result.subset, result.system, metric))
        if figure and (result.system, result.metric) not in replaced:
            result.published, result.published_on = float(figure.value), "test"
    return results


def detectable_notes(section: Section, comparison: Comparison, subsets: Sequence[str]) -> list[str]:
    notes = []
    for subset in subsets:
        sizes = [
            names.difference(d.metric, d.difference)
            for d in comparison.detectable
            if d.subset == subset and d.metric in section.scoring.main_metrics()
        ]
        part = "this set" if subset == "all" else f"the part {subset}"
        if subset in comparison.headings:
            part = f"this set, {comparison.headings[subset]},"
        notes.append(
            f"The smallest difference that {part} would detect four times in five, in a paired "
            f"test, is about {' or '.join(sizes)}."
            if sizes
            else ""
        )
    return list(filter(None, notes))


def grid(heading: str, results: Sequence[Result], titles: dict[str, str]) -> Block:
    """Systems down, metrics across; the best of each column is bold, unless all are equal."""
    metrics = [name for name in ALL_METRICS if any(r.metric == name for r in results)]
    metrics.sort(key=lambda name: ALL_METRICS[name].column_group)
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
    """Systems down, and the genres or subdomains across."""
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


def intervals(heading: str, results: Sequence[Result], titles: dict[str, str]) -> Block:
    bounded = [result for result in results if result.ci_low is not None]
    block = grid(f"{heading}, 95% bootstrap intervals", bounded, titles)
    cells = {(r.system, names.heading(r.metric)): r for r in bounded}
    for system, row in zip(dict.fromkeys(r.system for r in bounded), block.rows, strict=True):
        bounds = [cells.get((system, metric)) for metric in block.header[1:]]
        row[1:] = [Cell(_interval(r) if r else "") for r in bounds]
    block.notes = []
    return block


def results_table(name: str, sections: Sequence[Section]) -> Table:
    title = _TITLES.get(name, f"Automatic evaluation on {sections[0].title}")
    table = Table(title, sample=sections[0].sample)
    later: list[Block] = []
    for section in sections:
        results = results_of(section)
        if known_corpus(section.corpus).has_long_documents:
            results = [r for r in results if ALL_METRICS[r.metric].for_long_documents]
        if section.comparison is None:
            table.add_results(results)
            table.blocks.append(
                grid(f"{section.title}: published figures only", results, section.titles)
            )
            table.blocks[-1].notes += [
                known_corpus(section.corpus).published_note,
                *section.data_notes(),
            ]
            continue
        subsets = list(dict.fromkeys(result.subset for result in results))
        subsets = {"table2": subsets[:1], "table3": subsets[1:] or subsets}.get(name, subsets)
        counts = section.counts()[section.split]
        comparison = Comparison.load(section.comparison)
        titles = known_corpus(section.corpus).published_titles | comparison.titles | section.titles
        for subset in subsets:
            shown = [result for result in results if result.subset == subset]
            if subset in comparison.headings:
                part, size = f", {comparison.headings[subset]}", counts["references"]
            else:
                part = f" {section.set_title}, {subset}"
                size = counts["references" if subset == "all" else f"references_{subset}"]
            heading = f"{section.title}{part} ({size:,} references)"
            table.add_results(shown)
            table.blocks.append(grid(heading, shown, titles))
            later.append(intervals(heading, shown, titles))
        notes = table.blocks[-1 if name == "table3" else -len(subsets)].notes
        if any(result.published is not None for result in results):
            notes.append(known_corpus(section.corpus).published_note)
        if any(ALL_METRICS[result.metric].stands_for for result in results):
            notes.append(_AS_PUBLISHED)
        notes += detectable_notes(section, comparison, subsets) + comparison.notes
        notes += cra_notes(section, comparison) + section.system_notes() + section.data_notes()
    table.blocks += later
    return table
