from pathlib import Path

from regbench.report.bibliography import bibtex
from regbench.report.method import cited_keys, method_paragraph
from regbench.report.section import Section
from regbench.storage.files import write_text


def run(sections: list[Section], seeds: list[int], references: Path, method: Path) -> None:
    """Write the paragraph on the method, and the BibTeX records that it cites."""
    paragraph = method_paragraph(sections, seeds)
    write_text(method, paragraph)
    write_text(references, bibtex(cited_keys(paragraph)))
