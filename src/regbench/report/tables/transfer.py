"""Systems that were trained on one corpus and are scored on another.

A result's `corpus` is the one that it was scored on, and its `subset` the one it was trained on.
"""

import math
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from regbench.errors import InputError, first_few
from regbench.evaluation.comparison import compare
from regbench.evaluation.forms import FORM_ACCURACY
from regbench.evaluation.results import Comparison, Result
from regbench.evaluation.scores import Scores
from regbench.report.render.plots import add_title, panels
from regbench.report.section import Section
from regbench.report.table import Block, Cell, Table
from regbench.storage.files import read_record

_TRAINED_ON = "trained on "


def transfer_results(
    sections: Sequence[Section], systems: Sequence[str], transfers: Sequence[Path], seed: int
) -> list[Result]:
    if not transfers:
        raise InputError("tables/transfer needs two corpora with words, and a system of `transfer`")
    results = []
    for section in sections:
        assert section.comparison is not None
        metrics = {
            name: section.scoring.metrics[name]
            for name in (section.scoring.headline, FORM_ACCURACY)
        }
        by_source = {section.corpus: Comparison.load(section.comparison).results}
        for folder in section.files_among(transfers):
            by_source[folder.name] = [
                result
                for path in sorted(folder.glob("scores/*.json"))
                for result in compare({path.stem: [Scores.load(path)]}, metrics, seed=seed).results
            ]
        for source, scored in by_source.items():
            for result in scored:
                if result.subset == "all" and result.metric in metrics and result.system in systems:
                    result.corpus, result.split = section.name, section.split_title
                    result.subset, result.letters = _TRAINED_ON + source, ""
                    results.append(result)
    return results


def _matrix(
    sections: Sequence[Section], results: Sequence[Result], system: str, by_form: bool
) -> list[list[float]]:
    """Trained on the row, and scored on the column."""
    values = {
        (result.subset, result.corpus): result.value or 0.0
        for result in results
        if result.system == system and (result.metric == FORM_ACCURACY) == by_form
    }
    return [
        [values.get((_TRAINED_ON + row.corpus, column.name), math.nan) for column in sections]
        for row in sections
    ]


def _shared_texts(sections: Sequence[Section], transfers: Sequence[Path]) -> list[str]:
    titles = {section.corpus: section.title for section in sections}
    notes = [
        f"{len(names)} of {section.title}'s texts are in {titles[folder.name]}'s training set, "
        f"and are left out of that cell: {first_few(names)}."
        for section in sections
        for folder in section.files_among(transfers)
        if (names := read_record(folder / "shared.json", "shared")["documents"])
    ]
    return notes or [f"All {len(transfers)} pairs were checked for shared texts, and have none."]


def transfer_table(
    sections: Sequence[Section],
    titles: dict[str, str],
    transfers: Sequence[Path],
    results: Sequence[Result],
) -> Table:
    table = Table("Transfer between corpora", sample=sections[0].sample)
    table.add_results(results)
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
            for system, title in titles.items()
            for source, values in zip(
                sections, _matrix(sections, results, system, by_form), strict=True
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
        *_shared_texts(sections, transfers),
        *(note for section in sections for note in section.change_notes()),
    ]
    return table


def heat_map(
    sections: Sequence[Section], titles: dict[str, str], results: Sequence[Result]
) -> Figure:
    places, names = range(len(sections)), [section.title for section in sections]
    figure, axes = panels(
        len(titles), width=1.3 + 0.55 * len(names), height=1.3 + 0.45 * len(names)
    )
    for axis, (system, title) in zip(axes, titles.items(), strict=True):
        matrix = _matrix(sections, results, system, by_form=False)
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
        axis.set(title=title, xlabel="Scored on")
    axes[0].set_ylabel("Trained on")
    add_title(figure, "Accuracy of the words", sections[0].sample)
    return figure
