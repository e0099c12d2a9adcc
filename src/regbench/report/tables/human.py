"""Tables 5 and 6, and GREC's human evaluations: from ratings, or waiting for them."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from msgspec.structs import replace

from regbench.evaluation.anova import correlation
from regbench.evaluation.coreference import CRA, RESOLVER_METRICS
from regbench.evaluation.protocols import ALL_METRICS, PROTOCOLS
from regbench.evaluation.results import Comparison, Result
from regbench.human.analysis.sources import Sources, changed_systems, gather
from regbench.human.design.scales import SCALES, Scale
from regbench.human.design.study import HUMAN, Rating, Study, grouped
from regbench.report.blocks import correlation_block
from regbench.report.notes import (
    data_notes,
)
from regbench.report.published import published
from regbench.report.record import TableRecord
from regbench.report.section import (
    Section,
    StudySection,
)
from regbench.report.table import Block, Cell, Table

_TITLES = {
    "table5": "Table 5. Human evaluation on WebNLG",
    "table6": "Table 6. Human evaluation on long documents",
    "grec-msr-reading": "Reading and comprehension on GREC-MSR",
}


def _grid(
    heading: str,
    results: Sequence[Result],
    titles: dict[str, str],
    scale: Scale,
    bounds: bool = False,
) -> Block:
    columns = list(dict.fromkeys((result.subset, result.metric) for result in results))
    if order := list(scale.measures):  # a void time can make a later measure turn up first
        columns.sort(key=lambda column: [*order, column[1]].index(column[1]))
    several = len({subset for subset, _ in columns}) > 1

    def cell(result: Result) -> Cell:
        if bounds:
            return Cell(
                "" if result.ci_low is None else f"{result.ci_low:.2f} to {result.ci_high:.2f}"
            )
        digits = 0 if result.metric.endswith(("preferred", "_equal")) else 2
        aside = "" if result.published is None else f"{result.published:.2f}"
        if result.value is None:
            return Cell("", aside=f"{aside} {result.letters}".strip())
        return Cell(f"{result.value:.{digits}f}", result.letters, aside)

    cells = {(result.system, result.subset, result.metric): cell(result) for result in results}
    return Block(
        heading,
        [
            "System",
            *(scale.heading(m) + (f", {s}" if several else "") for s, m in columns),
        ],
        [
            [
                Cell(titles.get(system, system)),
                *(cells.get((system, *c), Cell("")) for c in columns),
            ]
            for system in dict.fromkeys(result.system for result in results)
        ],
    )


def _correlations(heading: str, study: Study, ratings: Sequence[Rating]) -> Block:
    """Correlate the ratings with the metrics, computed on just the texts that were rated."""
    rated = {(rating.item, rating.system) for rating in ratings}
    totals: dict[str, Counter[str]] = {}
    for item in study.items:
        if item.counts and (item.text, item.system) in rated:
            totals.setdefault(item.system, Counter()).update(item.counts)
    scale = SCALES[study.design.scale]
    criteria, scores = (
        scale.criteria(study.design),
        grouped(ratings, lambda r: (r.system, r.criterion)),
    )
    automatic = {
        name: {
            system: float(metric(counts))
            for system, counts in totals.items()
            if metric.applies_to(counts)
        }
        for name, metric in (*PROTOCOLS[study.protocol].metrics.items(), *RESOLVER_METRICS.items())
    }
    metrics, coefficients = [name for name in automatic if automatic[name]], []
    for name, criterion in product(metrics, criteria):
        systems = [system for system in automatic[name] if (system, criterion) in scores]
        means = [fmean(rating.score for rating in scores[system, criterion]) for system in systems]
        coefficients.append(
            correlation(name, criterion, [automatic[name][s] for s in systems], means)
        )
    block = correlation_block(heading, list(filter(None, coefficients)), metrics, criteria)
    block.header[1:] = map(scale.heading, criteria)
    if HUMAN in automatic[CRA]:
        block.notes.append(
            "The human texts count only for the resolvers' measures, which do not compare strings."
        )
    block.notes.append(
        "A cell is empty where fewer than three systems have both figures, or one does not vary. "
        "The human texts have no score by strings."
    )
    return block


def _add_study(table: Table, corpus: Section, section: StudySection) -> None:
    from regbench.human.analysis.comparison import analyse  # SciPy is slow to import

    titles = {HUMAN: "Human", "junlg": "JUNLG"} | corpus.titles
    study, design, ratings, notes = gather(section.folder, section.design)
    analysis, kept = analyse(ratings, design.scale, design.alpha, design.pairing, design.exclusions)
    scale = SCALES[design.scale]
    figures = {
        key: figure
        for key, figure in published(corpus.published_as).items()
        if (key[2] in scale.measures if scale.measures else key[2] not in ALL_METRICS)
    }
    is_grec = corpus.scoring.is_grec
    order = [*design.systems, *(result.system for result in analysis.results)]
    results = sorted(analysis.results, key=lambda result: order.index(result.system)) or [
        Result(subset="all" if is_grec else s, system=system, metric=m, letters=figure.letters)
        for (s, system, m), figure in figures.items()
    ]
    results = results or [
        Result(system=s, metric=m) for s in design.systems for m in scale.measures
    ]
    name = corpus.name
    for result in results:
        result.corpus, result.split = (
            name,
            "+".join(design.splits).replace("test", corpus.split_title),
        )
        for (subset, *key), figure in figures.items():
            if key == [result.system, result.metric] and (is_grec or subset == result.subset):
                result.published, result.published_on = (
                    float(figure.value),
                    subset if is_grec else "test",
                )
    table.add_results([r if kept else replace(r, letters="") for r in results])
    means = [result for result in results if result.ci_low is not None or not kept]
    heading = f"{corpus.title}: " + (f"the study {section.name}" if kept else "no ratings yet")
    block = _grid(heading, means, titles, scale)
    table.blocks.append(block)
    if any(result.published is not None for result in results):
        paper = "Belz et al. (2010)" if is_grec else "Same et al. (2022)"
        block.notes.append(
            f"In brackets: published by {paper}, for their systems' outputs, not ours."
        )
    if kept or study:
        usable = len({rating.participant for rating in kept})
        block.notes.append(f"{usable} usable raters of {design.lists * design.raters} planned.")
    if "dev" in design.splits:
        block.notes.append(
            "The test set is too small, so this study also draws on dev, which the systems "
            "were tuned on."
        )
    block.notes += filter(None, [*notes, *analysis.notes, scale.analysis.note, *data_notes(corpus)])
    if not kept:
        preset, folder = "", section.name
        if corpus.preset != "default":
            preset, folder = f" --preset {corpus.preset}", f"studies/{corpus.preset}/{folder}"
        create = "" if study else f"regbench study create {section.name}{preset}, then "
        block.notes.append(
            f"To collect ratings: {create}regbench serve {folder}, as docs/guides/study.md "
            "describes."
        )
        return
    current = Sources.of(section.datasets, section.layers, section.predictions)
    if study and (changed := changed_systems(study, current)):
        for row in block.rows:
            has_changed = row[0].text in [titles.get(s, s) for s in changed]
            row[0] = Cell(f"{row[0].text} (changed)" if has_changed else row[0].text)
        block.notes.append(
            "A system marked (changed) no longer writes what was rated. Its ratings are of "
            "the old texts."
        )
    if counts := [result for result in results if result.ci_low is None]:
        table.blocks.append(
            _grid(
                f"{heading}, how often a system was preferred to the original",
                counts,
                titles,
                scale,
            )
        )
    table.blocks.append(
        _grid(f"{heading}, 95% bootstrap intervals over texts", means, titles, scale, bounds=True)
    )
    if study:
        table.blocks.append(
            _correlations(f"{heading}, automatic metrics against the ratings", study, kept)
        )


def analysed(section: StudySection) -> Comparison | None:
    """Analyse a study's ratings, or return None while there are no usable ones."""
    from regbench.human.analysis.comparison import analyse

    _, design, ratings, _ = gather(section.folder, section.design)
    analysis, kept = analyse(ratings, design.scale, design.alpha, design.pairing, design.exclusions)
    return analysis if kept else None


def _fill(table: Table, sections: Sequence[Section]) -> None:
    studies = [(corpus, study) for corpus in sections for study in corpus.studies]
    studies.sort(key=lambda pair: pair[1].position)
    table.title = _TITLES.get(table.name, f"Human evaluation on {studies[0][0].title}")
    for corpus, study in studies:
        _add_study(table, corpus, study)


def _rated_blocks(section: Section) -> list[Block]:
    """Return the blocks of the studies that have ratings."""
    table = Table("")
    for study in filter(analysed, section.studies):
        _add_study(table, section, study)
    return table.blocks


RATINGS = TableRecord(
    description="The ratings or reading times of a study, under the name in its key `table`, such "
    "as `table5`. Until there are ratings, it has only published figures.",
    name=lambda section: [study.table for study in section.studies],
    caption="Human evaluation",
    fill=_fill,
    reads=(),
    covers=lambda section: True,
    chapter="Human evaluation",
    excerpt=_rated_blocks,
    position=1000,
)
