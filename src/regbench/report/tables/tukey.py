"""The analysis of Belz et al. (2010) for a GREC corpus: ANOVA and Tukey's homogeneous subsets."""

from regbench.evaluation.p_values import p_in_words
from regbench.report import names
from regbench.report.blocks import by_subset, grid
from regbench.report.notes import change_notes
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import Section
from regbench.report.stored_notes import stored_rows_notes
from regbench.report.table import Block, Table


def _add(table: Table, section: Section) -> None:
    comparison, heading = section.comparison, f"{section.title} {section.set_title}"
    results = section.labelled(r for r in comparison.tukey if section.shows(r.metric))
    if not results:
        cause = "The analysis needs two systems whose scores vary between texts."
        table.blocks.append(Block(f"{heading}: nothing to analyse", notes=[cause]))
        return
    table.add_results(results)
    overall = [result for result in results if result.subset == "all"]
    block = grid(f"{heading}, means over texts with Tukey's subsets", overall, section.titles)
    tests = [
        f"{names.heading(a.metric)} F({a.between}, {a.within}) = {a.f:.1f}, "
        + p_in_words(a.p, comparison.alpha)
        for a in comparison.anovas
        if a.subset == "all" and section.shows(a.metric)
    ]
    block.notes += [
        "This is the analysis of Belz et al. (2010), for comparison with their tables. Letters are "
        f"homogeneous subsets by Tukey's HSD at {comparison.alpha:g}; A is the best.",
        "It weighs all texts alike, does not pair the systems' scores on a text, and ignores the "
        "spread of seeds. So its means and letters can differ from those of the table of scores, "
        "whose paired tests are the ones to cite.",
        f"One-way ANOVA: {'; '.join(tests)}.",
        *stored_rows_notes(section),
        *change_notes(section),
    ]
    table.blocks.append(block)
    for metric in dict.fromkeys(result.metric for result in results if result.subset != "all"):
        if metric in section.scoring.main_metrics():
            table.blocks.append(
                by_subset(results, metric, section.titles, "subdomain, with Tukey's subsets")
            )


TUKEY = TableRecord(
    description="The analysis of Belz et al. (2010) on a GREC corpus: means over texts, ANOVA and "
    "Tukey's subsets.",
    name="{corpus}-tukey",
    caption="Belz et al.'s analysis on {section.title}",
    fill=each_corpus(_add),
    covers=lambda section: section.has_data and section.scoring.is_grec,
    chapter="Belz et al.'s analysis",
    position=35,
)
