"""The error analysis of every system on one corpus."""

from itertools import product

from regbench.evaluation.errors import error_counts
from regbench.evaluation.forms import FORM_ACCURACY
from regbench.evaluation.results import Result
from regbench.language.forms import EMPTY, FORMS
from regbench.report.notes import (
    data_notes,
)
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import (
    ATTRIBUTES,
    DATASET,
    MODELS,
    PREDICTIONS,
    Section,
    is_numbers_by_name,
)
from regbench.report.stored_notes import stored_rows_notes
from regbench.report.table import Block, Cell, Table
from regbench.storage.files import read_record
from regbench.storage.predictions import has_words

_COVERAGE = "{shortlisted}/coverage/{split}.json"


def _add(table: Table, section: Section) -> None:
    documents, predictions = section.documents, section.predictions
    corpus, titles = section.name, section.titles
    counts = {system: error_counts(documents, written) for system, written in predictions.items()}

    def cell(system: str, subset: str, metric: str, value: float, digits: int = 1) -> Cell:
        result = Result(
            corpus=corpus,
            split=section.split_title,
            subset=subset,
            system=system,
            metric=metric,
            value=value,
        )
        table.add_results([result])
        return Cell(f"{value:,.{digits}f}")

    only_forms = any(document.asks_for_forms for document in documents)
    wordless = [s for s, written in predictions.items() if only_forms or not has_words(written)]
    measures = {s: FORM_ACCURACY if s in wordless else "accuracy" for s in predictions}
    by_form = [titles[system] for system in wordless]
    caveats = [f"With no words, the form is scored: {', '.join(by_form)}."] if by_form else []
    if only_forms and section.scoring.has_texts:
        caveats = ["Only the form is scored."]
    if any(slot.by_writers() for document in documents for slot in document.targets()):
        caveats.append("This analysis compares with the original author, not with the writers.")
    sizes = {kind: total for kind, (_, total) in sorted(next(iter(counts.values()))[1].items())}
    table.blocks.append(
        Block(
            "Accuracy by mention and by entity type",
            [
                "System",
                *(f"{kind.removeprefix('type ')} ({total:,})" for kind, total in sizes.items()),
            ],
            [
                [
                    Cell(titles[system]),
                    *(
                        cell(system, k, measures[system], 100 * kinds[k][0] / n)
                        for k, n in sizes.items()
                    ),
                ]
                for system, (_, kinds) in counts.items()
            ],
            caveats + stored_rows_notes(section) + data_notes(section),
        )
    )
    pairs = [
        pair
        for pair in product((*FORMS, EMPTY), (*FORMS, EMPTY))
        if any(confusion[pair] for confusion, _ in counts.values())
    ]
    note = "Each column is a gold form and what was written for it."
    if len(wordless) == len(predictions):
        note = "Each column is a gold form and the form that was chosen for it."
    elif not section.scoring.is_grec:
        note += (
            " The words decide, whatever form a system declares. The answer's words have its form; "
            "otherwise a description is what starts with an article or a demonstrative."
        )
        note += f" With no words, the chosen form counts: {', '.join(by_form)}." if by_form else ""
    table.blocks.append(
        Block(
            "Confusion of forms",
            ["System", *(f"{gold} as {ours}" for gold, ours in pairs)],
            [
                [
                    Cell(titles[system]),
                    *(cell(system, f"gold {g}", f"as_{o}", confusion[g, o], 0) for g, o in pairs),
                ]
                for system, (confusion, _) in counts.items()
            ],
            [note],
        )
    )
    stored = (run.coverage.get(section.split) for run in section.stored_runs.values())
    trained = (read_record(path, "coverage") for path in section.files[_COVERAGE])
    for coverage in filter(None, [*stored, *trained]):
        row = [
            Cell(titles["ranker"]),
            *(cell("ranker", s, "coverage", v) for s, v in coverage.items()),
        ]
        table.blocks.append(
            Block("Right answer among the candidates, %", ["System", *coverage], [row])
        )
    for system, model in section.models.items():
        importances = model["details"].get("importances")
        if importances and is_numbers_by_name(importances):
            rows = [
                [Cell(name), cell(system, name, "importance", value)]
                for name, value in importances.items()
            ]
            heading = f"Feature importances in {titles[system]}"
            table.blocks.append(Block(heading, ["Feature", "%"], rows, is_merged=True))


ERRORS = TableRecord(
    description="Each system's accuracy by kind of reference, and the forms that it confuses.",
    name="{corpus}-errors",
    caption="Error analysis on the {section.title} {section.split_title} set",
    fill=each_corpus(_add),
    reads=(DATASET, ATTRIBUTES, PREDICTIONS, MODELS, _COVERAGE),
    chapter="Error analysis",
    position=40,
)
