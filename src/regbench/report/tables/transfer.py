"""Systems that were trained on one corpus and are scored on another.

A result's `corpus` is the one that it was scored on, and its `subset` the one it was trained on.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from regbench.evaluation.comparison import compare
from regbench.evaluation.forms import FORM_ACCURACY
from regbench.evaluation.results import Result
from regbench.evaluation.scores import Scores
from regbench.evaluation.transfer import is_from_stored_runs, shared_texts
from regbench.report.notes import change_notes
from regbench.report.record import TableRecord
from regbench.report.section import COMPARISON, Section
from regbench.report.stored_notes import stored_transfer_notes
from regbench.report.table import Block, Cell, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TRAINED_ON = "trained on "
_TRANSFERS = "{corpus}/transfer/{other_corpus}"


def _results(section: Section) -> list[Result]:
    """Score the corpus's own models on it, and then each other corpus's."""
    scoring, seed = section.scoring, section.evaluation["seed"]
    metrics = {name: scoring.metrics[name] for name in (scoring.headline, FORM_ACCURACY)}
    by_source, marks = {section.corpus: section.comparison.results}, {}
    for folder in section.files[_TRANSFERS]:
        marks[folder.name] = {"source": "stored" * is_from_stored_runs(folder)}
        by_source[folder.name] = [
            result
            for path in sorted(folder.glob("scores/*.json"))
            for result in compare({path.stem: [Scores.load(path)]}, metrics, seed=seed).results
        ]
    return [
        result
        for source, scored in by_source.items()
        for result in section.labelled(
            (r for r in scored if r.subset == "all"),
            subset=_TRAINED_ON + source,
            letters="",
            **marks.get(source, {}),
        )
        if result.metric in metrics and result.system in section.transferred
    ]


def _matrix(
    table: Table, sections: Sequence[Section], system: str, by_form: bool
) -> list[list[float]]:
    """Arrange a system's scores with the corpus trained on down, and the one scored on across."""
    values = {
        (row["subset"], row["corpus"]): row["value"] or 0.0
        for row in (dict(zip(table.columns, record, strict=True)) for record in table.records)
        if row["system"] == system and (row["metric"] == FORM_ACCURACY) == by_form
    }
    return [
        [values.get((_TRAINED_ON + row.corpus, column.name), math.nan) for column in sections]
        for row in sections
    ]


def _overlap_notes(sections: Sequence[Section], pairs: int) -> list[str]:
    titles = {section.corpus: section.title for section in sections}
    notes = [
        f"{len(names)} of {section.title}'s texts are in {titles[folder.name]}'s training set, "
        "and are left out of that cell."
        for section in sections
        for folder in section.files[_TRANSFERS]
        if (names := shared_texts(folder))
    ]
    return notes or [f"All {pairs} pairs were checked for shared texts, and have none."]


def _fill(table: Table, sections: Sequence[Section]) -> None:
    pairs = sum(len(section.files[_TRANSFERS]) for section in sections)
    for section in sections:
        table.add_results(_results(section))
    header = ["System", "Trained on", *(section.title for section in sections)]
    for heading, by_form in (("Accuracy of the words", False), ("Accuracy of the form", True)):
        rows = [
            [
                Cell(title),
                Cell(source.title),
                *(
                    Cell("" if math.isnan(value) else f"{value:.2f}", bold=target is source)
                    for target, value in zip(sections, values, strict=True)
                ),
            ]
            for system, title in sections[0].transferred.items()
            for source, values in zip(
                sections, _matrix(table, sections, system, by_form), strict=True
            )
            if not all(map(math.isnan, values))
        ]
        table.blocks.append(Block(heading, header, rows))
    table.blocks[0].notes += [
        "Each column is the corpus that is scored, so compare figures down a column. Bold is the "
        "figure of the corpus's own table. The CSV has the intervals.",
        "Every other model has the first seed, and the settings of the corpus that it was trained "
        "on. From a corpus in folds, it is the first fold's. Entity types are not translated, so "
        "a model may meet types that it does not know. A ranker from GREC has learned only to "
        "choose among listed alternatives.",
        *_overlap_notes(sections, pairs),
        *stored_transfer_notes(sections, _TRANSFERS),
        *(note for section in sections for note in change_notes(section)),
    ]


def _heat_map(table: Table, sections: Sequence[Section]) -> "Figure":
    # Matplotlib is slow to import.
    from regbench.report.render.plots import add_title, label_of, panels

    titles = sections[0].transferred
    places, names = range(len(sections)), [section.title for section in sections]
    figure, axes = panels(
        len(titles), width=1.3 + 0.55 * len(names), height=1.3 + 0.45 * len(names)
    )
    for axis, (system, title) in zip(axes, titles.items(), strict=True):
        matrix = _matrix(table, sections, system, by_form=False)
        axis.imshow(matrix, cmap="viridis", vmin=20, vmax=80)
        for row, column in ((row, column) for row in places for column in places):
            if not math.isnan(value := matrix[row][column]):
                colour = "white" if value < 58 else "black"
                weight = "bold" if row == column else "normal"
                axis.text(
                    column,
                    row,
                    f"{value:.1f}",
                    color=colour,
                    weight=weight,
                    ha="center",
                    va="center",
                )
        axis.set_xticks(places, names, rotation=30, ha="right")
        axis.set_yticks(places, names if axis is axes[0] else [""] * len(names))
        axis.set(title=label_of(system, title), xlabel="Scored on")
    axes[0].set_ylabel("Trained on")
    add_title(figure, "Accuracy of the words", sections[0].sample)
    return figure


TRANSFER = TableRecord(
    description="The systems of `transfer`, trained on each corpus and scored on the others, with "
    "a heat map and no tests. A test text that is in the training set is left out, "
    "entity types are not translated, and a corpus in folds gives its first fold's "
    "models. In the CSV, `subset` is the training corpus. It is made on request.",
    name="transfer",
    caption="Transfer between corpora",
    fill=_fill,
    reads=(COMPARISON, _TRANSFERS),
    covers=lambda section: section.is_transferable and section.has_transfer_pairs,
    needs="two corpora with words, and a system of `transfer`",
    is_default=lambda section: False,
    plot=_heat_map,
)
