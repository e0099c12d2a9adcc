from pathlib import Path

from regbench.evaluation.comparison import compare
from regbench.evaluation.protocols import METRICS_OF, Protocol
from regbench.evaluation.scores import Scores
from regbench.report.automatic import grid
from regbench.report.render import write_table
from regbench.report.section import Section
from regbench.report.table import Table


def run(
    section: Section,
    protocol: Protocol,
    scores: list[tuple[str, Path]],
    md: Path,
    tex: Path,
    csv: Path,
) -> None:
    comparison = compare({name: [Scores.load(path)] for name, path in scores}, METRICS_OF[protocol])
    results = [result for result in comparison.results if result.subset == "all"]
    for result in results:
        result.corpus, result.split = section.name, "dev"
    titles = {name: name.replace(".without-", " without ").capitalize() for name, _ in scores}
    table = Table(
        "Ablation of the ranker",
        [grid(f"{section.title} dev set", results, titles)],
        section.sample,
    )
    table.blocks[0].notes += comparison.notes + section.data_notes()
    table.add_results(results)
    write_table(table, md, tex, csv)
