"""The ranker, and the hybrid where a corpus lists it, on dev without each of their parts."""

from regbench.evaluation.comparison import compare
from regbench.evaluation.scores import Scores
from regbench.report.blocks import grid
from regbench.report.notes import data_notes
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import Section
from regbench.report.table import Table
from regbench.systems.runs import system_of

_SCORES = "{corpus}/scores/dev/{ablated}.json"


def _add(table: Table, section: Section) -> None:
    runs = {path.stem: [Scores.load(path)] for path in section.files[_SCORES]}
    comparison = compare(runs, section.scoring.metrics)
    results = section.labelled((r for r in comparison.results if r.subset == "all"), split="dev")
    titles = {run: run.replace(".without-", " without ").capitalize() for run in runs}
    table.title += " and the ".join(dict.fromkeys(map(system_of, runs)))
    table.blocks.append(grid(f"{section.title} dev set", results, titles))
    table.blocks[0].notes += comparison.notes + data_notes(section)
    table.add_results(results)


ABLATION = TableRecord(
    description="`ranker`, and `hybrid` if the corpus lists it, on dev without each of their "
    "parts. It is made on request.",
    name="{corpus}-ablation",
    caption="Ablation of the ",
    fill=each_corpus(_add),
    reads=(_SCORES,),
    covers=lambda section: section.has_data and not section.folds,
    needs="the data of {corpus}, in one split",
    is_default=lambda section: False,
)
