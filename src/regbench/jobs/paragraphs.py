import logging
from pathlib import Path

from regbench.corpora.fixes import apply_fixes
from regbench.corpora.onf import read_paragraphs
from regbench.corpora.store import read_files
from regbench.errors import InputError
from regbench.storage.files import write_record


def run(root: Path, required: bool, fixes: list[Path], layer: Path) -> None:
    files = apply_fixes(read_files(root, lambda name: name.endswith(".para")), fixes)
    if not files and required:
        raise InputError("holds no paragraph files, such as wsj_0204.para", root)
    if not files:
        logging.getLogger(__name__).warning("No paragraph files: each document is one paragraph.")
    write_record(layer, "layer", {"paragraphs": read_paragraphs(files)})
