"""A corpus's main scores by genre."""

from collections import Counter
from collections.abc import Sequence

from regbench.discourse import Document
from regbench.evaluation.results import Comparison
from regbench.report.section import Section
from regbench.report.table import Block, Table
from regbench.report.tables.scores import by_subset, detectable_notes


def genre_of(document: Document) -> str:
    """Never "all", which stands for the whole set."""
    genre = document.metadata.get("domain", "").strip().lower()
    return {"": "no genre", "all": "the genre all"}.get(genre, genre)


def genres_table(section: Section, documents: Sequence[Document], comparison: Comparison) -> Table:
    table = Table(f"Scores by genre on {section.title}", sample=section.sample)
    sizes = Counter(map(genre_of, documents))
    if len(sizes) < 2:
        cause = "This set has fewer than two genres. A genre is the domain in a text's metadata."
        table.blocks.append(Block("Nothing to compare", notes=[cause]))
        return table
    results = [result for result in comparison.results if result.subset != "all"]
    for result in results:
        result.corpus, result.split = section.name, section.split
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
        *section.data_notes(),
    ]
    return table
