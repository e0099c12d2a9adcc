from pathlib import Path

from regbench.evaluation.comparison import compare
from regbench.evaluation.scores import Scores
from regbench.report.render.files import write_table
from regbench.report.section import Section
from regbench.report.table import Table
from regbench.report.tables.scores import grid
from regbench.systems.runs import system_of


def run(
    section: Section,
    statistics: Path,
    scores: list[Path],
    md: Path,
    tex: Path,
    csv: Path,
) -> None:
    section = section.with_files([statistics])
    comparison = compare(
        {path.stem: [Scores.load(path)] for path in scores}, section.scoring.metrics
    )
    results = [result for result in comparison.results if result.subset == "all"]
    for result in results:
        result.corpus, result.split = section.name, "dev"
    titles = {
        path.stem: path.stem.replace(".without-", " without ").capitalize() for path in scores
    }
    systems = dict.fromkeys(system_of(path.stem) for path in scores)
    table = Table(
        f"Ablation of the {' and the '.join(systems)}",
        [grid(f"{section.title} dev set", results, titles)],
        section.sample,
    )
    table.blocks[0].notes += comparison.notes + section.data_notes()
    table.add_results(results)
    write_table(table, md, tex, csv)
