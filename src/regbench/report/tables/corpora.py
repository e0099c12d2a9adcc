"""The table of corpus statistics, against sections 2.2 and 2.3 of Same et al. (2022)."""

from collections import Counter
from collections.abc import Sequence

from regbench.evaluation.results import Result
from regbench.report.notes import (
    data_notes,
    repeated_texts,
)
from regbench.report.record import TableRecord
from regbench.report.section import Section
from regbench.report.table import Block, Cell, Table

_ROWS = {
    "documents": "Texts",
    "references_train": "References, train",
    "references_dev": "References, dev",
    "references_test": "References, test",
    "sentences_per_text": "Sentences in a text",
    "first_mentions": "First mentions, %",
    "names": "Names, %",
    "descriptions": "Descriptions, %",
    "pronouns": "Pronouns, %",
    "singleton_references": "An entity's only mention, %",
    "repeated_texts": "Texts that repeat one of another split",
    "seen_entities": "Test references to an entity of train, %",
}


def _totals(section: Section) -> Counter[str]:
    totals: Counter[str] = Counter()
    for counts in section.counts.values():
        totals.update({name: count for name, count in counts.items() if isinstance(count, int)})
    return totals


def _figures(section: Section) -> dict[str, float]:
    if not (counts := section.counts):
        return {}
    totals = _totals(section)
    shares = ("first_mentions", "names", "descriptions", "pronouns", "singleton_references")
    figures = {
        "documents": totals["documents"],
        **{
            f"references_{split}": split_counts["references"]
            for split, split_counts in counts.items()
        },
        "sentences_per_text": totals["sentences"] / totals["documents"],
        **{name: 100 * totals[name] / totals["references"] for name in shares},
    }
    if section.scoring.has_texts:
        figures["repeated_texts"] = repeated_texts(counts)
    else:
        del figures["sentences_per_text"]  # those after the last reference are not known
    if section.scoring.has_texts and "train" in counts:
        test = counts["test"]
        figures["seen_entities"] = 100 * test["seen_entities"] / test["references"]
    return figures


def _fill(table: Table, sections: Sequence[Section]) -> None:
    block = Block("All splits together", [""], [[Cell(title)] for title in _ROWS.values()])
    table.blocks.append(block)
    block.notes.append("In brackets: the figure published by Same et al. (2022).")
    for section in sections:
        ours, theirs = (
            _figures(section),
            section.known.published_sizes if section.published_as else {},
        )
        block.header.append(section.title)
        for row, metric in zip(block.rows, _ROWS, strict=True):
            value, figure = ours.get(metric), theirs.get(metric)
            text = (
                "" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:.1f}"
            )
            row.append(Cell(text, aside="" if figure is None else f"{figure:,}"))
            place = {"corpus": section.name, "split": "all", "system": "", "metric": metric}
            table.add_results([Result(**place, value=value, published=figure)])  # type: ignore[arg-type]
        skipped = [
            f"{name.removeprefix('skipped_').replace('_', ' ')} {count:,}"
            for name, count in sorted(_totals(section).items())
            if name.startswith("skipped_")
        ]
        if skipped:
            block.notes.append(f"Left out of {section.title}, by reason: {'; '.join(skipped)}.")
        block.notes += data_notes(section)


CORPUS_STATISTICS = TableRecord(
    description="The size of each corpus, what was left out of it and why, and how many "
    "texts repeat between its splits.",
    name="corpora",
    caption="Corpus statistics",
    fill=_fill,
    reads=(),
    covers=lambda section: True,
)
