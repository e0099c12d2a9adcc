import logging
from pathlib import Path
from typing import Any

from regbench.corpora.fixes import apply_fixes
from regbench.corpora.formats import FORMATS
from regbench.corpora.store import read_files
from regbench.dataset import write_dataset
from regbench.errors import InputError
from regbench.files import write_record


def run(
    root: Path,
    kind: str,
    split: str,
    options: dict[str, Any],
    fixes: list[Path],
    documents: Path,
    summary: Path,
) -> None:
    form = FORMATS[kind]
    files = form.split(read_files(root, form.wanted))[split]
    if not files:
        raise InputError(f"has no {split} split; expected {form.layout}", root)
    reading = form.read(apply_fixes(files, fixes), split, **options)
    counts = reading.summary()
    if not counts["references"]:
        raise InputError(f"has no references in its {split} split", root)
    described = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
    logging.getLogger(__name__).info("%s: %s", split, described)
    write_dataset(documents, reading.documents)
    write_record(summary, "summary", counts)
