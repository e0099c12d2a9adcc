from pathlib import Path

from regbench.errors import InputError, first_few
from regbench.report.pages.browser import side_by_side
from regbench.report.pages.html import render_page
from regbench.report.table import SAMPLE_WARNING
from regbench.storage.datasets import read_dataset
from regbench.storage.files import write_text
from regbench.storage.predictions import has_words, read_predictions


def run(
    dataset: Path,
    layers: list[Path],
    predictions: list[Path],
    corpus: str,
    title: str,
    titles: dict[str, str],
    example: str | None,
    preset: str,
    licensed: bool,
    page: Path,
) -> None:
    """Write the page that shows one document as each system filled it."""
    documents = read_dataset(dataset, layers)
    chosen = [document for document in documents if example in (None, document.id)]
    if not chosen:
        known = first_few(document.id for document in documents)
        raise InputError(
            f"has no document {example} to show as the example; it has {known}", dataset
        )
    # By default, the one whose number of references is nearest to what fits on a screen.
    document = min(chosen, key=lambda document: abs(len(document.targets()) - 40))
    written = {
        path.stem: by_slot
        for path in predictions
        if has_words(by_slot := read_predictions(path, documents))
    }
    warnings = [SAMPLE_WARNING] if preset == "sample" else []
    if licensed:
        warnings.append("This page holds licensed text. Do not share it.")
    html = render_page(
        "example.html",
        name=document.id,
        corpus=title,
        report=f"{'../' * len(Path(corpus).parts)}report.html#corpus-{Path(corpus).parts[0]}",
        warnings=warnings,
        titles=["Original", *(titles[system] for system in written)],
        passages=side_by_side(document, written),
    )
    write_text(page, html)
