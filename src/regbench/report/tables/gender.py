"""What the genders give away: a corpus against its copy in which every person has one."""

from collections.abc import Sequence

from regbench.evaluation.comparison import compare
from regbench.evaluation.p_values import p_figure
from regbench.evaluation.results import Result
from regbench.evaluation.scores import Scores
from regbench.report import names
from regbench.report.record import TableRecord
from regbench.report.section import Section
from regbench.report.stored_notes import marked_titles, stored_notes
from regbench.report.table import Block, Cell, Table

_SCORES = "{corpus}/scores/{split}/{row}.json"
_USUAL_SCORES = "{control_of}/scores/{split}/{row}.json"
_METRICS = ("accuracy", "f1")


def _fill(table: Table, sections: Sequence[Section]) -> None:
    for section in sections:
        metrics, rows = {name: section.scoring.metrics[name] for name in _METRICS}, []
        for path, usual in zip(section.files[_SCORES], section.files[_USUAL_SCORES], strict=True):
            both = {"random": [Scores.load(path)], "usual": [Scores.load(usual)]}
            tests = compare(both, metrics, seed=section.evaluation["seed"]).tests
            rows.append([Cell(marked_titles(section)[path.stem])])
            for test in (test for test in tests if test.subset == "all"):
                p = p_figure(test.p, section.evaluation["alpha"])
                rows[-1] += [Cell(f"{test.difference:+.2f}"), Cell(p)]
                figures = {f"{test.metric}_change": test.difference, f"{test.metric}_p": test.p}
                results = [Result(system=path.stem, metric=m, value=v) for m, v in figures.items()]
                table.add_results(section.labelled(results))
        changes = (f"Change in {names.in_a_sentence(metric)}" for metric in _METRICS)
        header = ["System", *(heading for change in changes for heading in (change, "p"))]
        note = (
            "Each change is from the usual genders to a corpus in which people without one are "
            "dealt one at random. The tests are paired, and are not corrected."
        )
        heading = f"{section.title}, {section.set_title}"
        table.blocks.append(Block(heading, header, rows, [note, *stored_notes(section)]))


GENDER = TableRecord(
    name="gender",
    caption="What the genders give away",
    description="How much each system loses when genders no longer give pronouns away.",
    fill=_fill,
    reads=(_SCORES, _USUAL_SCORES),
    covers=lambda section: section.has_control,
    needs="gum and gum-random-genders, with the same split",
)
