from pathlib import Path

from regbench.errors import InputError, first_few
from regbench.language.display import paragraphs
from regbench.language.spacing import pieces
from regbench.report.pages import render_page
from regbench.report.table import SAMPLE_WARNING
from regbench.storage.datasets import read_dataset
from regbench.storage.files import write_text
from regbench.storage.predictions import has_words, read_predictions


def run(
    dataset: Path,
    layers: list[Path],
    predictions: list[Path],
    titles: dict[str, str],
    example: str | None,
    preset: str,
    licensed: bool,
    page: Path,
) -> None:
    documents = read_dataset(dataset, layers)
    chosen = [document for document in documents if example in (None, document.id)]
    if not chosen:
        known = first_few(document.id for document in documents)
        raise InputError(
            f"has no document {example} to show as the example; it has {known}", dataset
        )
    # By default, the one whose number of references is nearest to what fits on a screen.
    document = min(chosen, key=lambda document: abs(len(document.targets()) - 40))
    gold = document.gold_texts()
    filled = [("Original", gold)] + [
        (titles[path.stem], {slot: p.text for slot, p in written.items()})
        for path in predictions
        if has_words(written := read_predictions(path, documents))
    ]
    versions = [
        {
            "title": title,
            "paragraphs": paragraphs(document, texts),
            "differing": {slot for slot in gold if pieces(texts[slot]) != pieces(gold[slot])},
        }
        for title, texts in filled
    ]
    warnings = [SAMPLE_WARNING] if preset == "sample" else []
    if licensed:
        warnings.append("This page holds licensed text. Do not share it.")
    values = {"name": document.id, "entities": document.entities, "warnings": warnings}
    write_text(page, render_page("example.html", versions=versions, **values))
