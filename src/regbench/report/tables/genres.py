"""A corpus's main scores by genre."""

from collections import Counter
from dataclasses import replace

from regbench.discourse import Document
from regbench.evaluation.results import Comparison
from regbench.evaluation.scores import Scores
from regbench.report.blocks import by_subset
from regbench.report.notes import (
    data_notes,
    detectable_notes,
    setting_notes,
)
from regbench.report.record import TableRecord, each_corpus
from regbench.report.section import DATASET, Section
from regbench.report.stored_notes import stored_rows_notes
from regbench.report.table import Block, Table
from regbench.systems.runs import system_of

_SCORES = "{corpus}/scores/{split}/{run}.json"


def _genre(document: Document) -> str:
    """Name a document's genre. It is never "all", which stands for the whole set."""
    genre = document.metadata.get("domain", "").strip().lower()
    return {"": "no genre", "all": "the genre all"}.get(genre, genre)


def _by_genre(section: Section) -> Comparison:
    genres = {document.group_id: _genre(document) for document in section.documents}
    systems: dict[str, list[Scores]] = {}
    for path in section.files[_SCORES]:
        counts = Scores.load(path)
        by_genre = replace(counts, subsets=[genres[group] for group in counts.groups])
        systems.setdefault(system_of(path.stem), []).append(by_genre)
    scoring = section.scoring
    return section.compare(systems, {m: scoring.metrics[m] for m in scoring.main_metrics()})


def _add(table: Table, section: Section) -> None:
    sizes = Counter(map(_genre, section.documents))
    if len(sizes) < 2:
        cause = "This set has fewer than two genres. A genre is the domain in a text's metadata."
        table.blocks.append(Block("Nothing to compare", notes=[cause]))
        return
    comparison = _by_genre(section)
    results = section.labelled(result for result in comparison.results if result.subset != "all")
    table.add_results(results)
    for metric in dict.fromkeys(result.metric for result in results):
        block = by_subset(results, metric, section.titles, "genre")
        block.header[1:] = [f"{genre} ({sizes[genre]})" for genre in block.header[1:]]
        table.blocks.append(block)
    table.blocks[0].notes += [
        f"The {section.set_title}. Each genre has its number of documents in brackets, and is "
        "tested by itself. The CSV has the intervals.",
        *comparison.notes,
        *detectable_notes(section, comparison, sorted(sizes)),
        *setting_notes(section),
        *stored_rows_notes(section),
        *data_notes(section),
    ]


GENRES = TableRecord(
    description="The main scores for each genre.",
    name="{corpus}-genres",
    caption="Scores by genre on {section.title}",
    fill=each_corpus(_add),
    reads=(DATASET, _SCORES),
    is_default=lambda section: section.has_genres,
)
