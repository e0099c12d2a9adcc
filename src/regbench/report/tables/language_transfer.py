"""The choice of form by systems that were trained on a corpus in another language.

A result's `corpus` is the one that it was scored on, and its `subset` the one it was trained on.
"""

from collections.abc import Iterator, Sequence

from regbench.evaluation.across_languages import commonest_form, count_forms
from regbench.evaluation.comparison import compare
from regbench.evaluation.forms import FORM_METRICS
from regbench.evaluation.results import Result
from regbench.evaluation.scores import Scores
from regbench.evaluation.transfer import is_from_stored_runs
from regbench.report import names
from regbench.report.notes import change_notes
from regbench.report.record import TableRecord
from regbench.report.section import DATASET, PREDICTIONS, Section
from regbench.report.stored_notes import stored_transfer_notes
from regbench.report.table import Block, Cell, Table

_TRANSFERS = "{corpus}/transfer/{foreign_corpus}"
_COMMONEST = "commonest-form"
_NOTES = (
    "Each column is the corpus that is scored, so compare figures down a column. The forms are "
    "name, description and pronoun, and a zero counts as a pronoun, since not every language has "
    "zeros. The CSV has the intervals.",
    "Bold is the corpus's own model, with the forms of its usual predictions. A model of another "
    "language has the first seed and is the first fold's. Words and entity types are not "
    "translated. Two corpora of one language are compared in the table transfer.",
)


def _scores(section: Section) -> Iterator[tuple[str, str, Scores, bool]]:
    """Yield each system that was scored on the corpus, its training corpus, and if it is stored."""
    documents = section.documents
    yield _COMMONEST, section.corpus, count_forms(documents, commonest_form(documents)), False
    for system in (system for system in section.transferred if system in section.predictions):
        scores = count_forms(documents, section.predictions[system])
        yield system, section.corpus, scores, system in section.stored
    for folder in section.files[_TRANSFERS]:
        for path in sorted(folder.glob("scores/*.json")):
            yield path.stem, folder.name, Scores.load(path), is_from_stored_runs(folder)


def _fill(table: Table, sections: Sequence[Section]) -> None:
    cells: dict[tuple[str, str, str, str], Cell] = {}
    for section in sections:
        for system, trained_on, scores, is_stored in _scores(section):
            compared = compare({system: [scores]}, FORM_METRICS, seed=section.evaluation["seed"])
            results: list[Result] = [r for r in compared.results if r.subset == "all"]
            table.add_results(
                section.labelled(
                    results,
                    subset=f"trained on {trained_on}",
                    letters="",
                    source="stored" * is_stored,
                )
            )
            is_own = trained_on == section.corpus and system != _COMMONEST
            for result in results:
                cell = Cell(f"{result.value:.2f}", bold=is_own)
                cells[result.metric, system, trained_on, section.corpus] = cell
    header = ["System", "Trained on", *(section.title for section in sections)]
    for metric in FORM_METRICS:
        floor = [cells[metric, _COMMONEST, section.corpus, section.corpus] for section in sections]
        rows = [[Cell("The commonest form"), Cell(""), *floor]]
        for system, title in sections[0].transferred.items():
            for source in sections:
                keys = [(metric, system, source.corpus, target.corpus) for target in sections]
                if any(key in cells for key in keys):
                    figures = (cells.get(key, Cell("")) for key in keys)
                    rows.append([Cell(title), Cell(source.title), *figures])
        table.blocks.append(Block(names.spelt_out(metric), header, rows))
    table.blocks[0].notes += [
        *_NOTES,
        *stored_transfer_notes(sections, _TRANSFERS),
        *(note for s in sections for note in change_notes(s)),
    ]


LANGUAGE_TRANSFER = TableRecord(
    name="language-transfer",
    caption="Transfer of the choice of form between languages",
    description="The choice of form by systems that were trained in another language. In the CSV, "
    "`subset` is the training corpus. It is made on request.",
    fill=_fill,
    reads=(DATASET, PREDICTIONS, _TRANSFERS),
    covers=lambda section: section.crosses_languages,
    needs="corpora of chains in two languages",
    is_default=lambda section: False,
)
