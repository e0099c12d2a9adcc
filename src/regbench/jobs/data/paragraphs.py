import logging
from pathlib import Path

from regbench.corpora.fixes import apply_fixes
from regbench.corpora.folders import read_files
from regbench.corpora.formats.paragraph_files import read_paragraphs
from regbench.errors import InputError
from regbench.storage.files import write_record


def run(
    raw: Path, endings: tuple[str, ...], paragraphs: str | None, fixes: list[Path], layer: Path
) -> None:
    """Write where the paragraphs start. A folder that the config names must hold some files."""
    files = apply_fixes(read_files(raw, lambda name: name.endswith(endings)), fixes)
    if not files and paragraphs:
        raise InputError("holds no paragraph files, such as wsj_0204.para", raw)
    if not files:
        logging.getLogger(__name__).warning("No paragraph files: each document is one paragraph.")
    write_record(layer, "layer", {"paragraphs": read_paragraphs(files)})
