"""The formats that can be read, and telling which one a corpus has."""

from collections.abc import Iterable
from pathlib import Path

from regbench.corpora.contents import Contents, list_files, sort_files
from regbench.corpora.formats.base import load_format
from regbench.errors import InputError

FORMATS = {
    name: load_format(name)
    for name in (
        # Of two formats whose marks the files have, the earlier one is taken.
        "webnlg",
        "vareg",
        "grec",
        "grec-2023",
        "jsonl",
        "onf",
        "conllu",
        "conll2012",
        "wsj-tables",
    )
}


def detect(root: Path, among: Iterable[str] = FORMATS) -> Contents:
    """Sort the files by the format that most of them have."""
    kinds = {name: FORMATS[name] for name in among}
    files, names = list_files(root, lambda name: any(k.wanted(name) for k in kinds.values()))
    sorted_by_each = (sort_files(kind, files, names) for kind in kinds.values())
    candidates = [contents for contents in sorted_by_each if contents.files]
    if not candidates:
        for kind in kinds.values():
            if any(map(kind.why_unread, names)):
                raise InputError(f"has no file that is read; expected {kind.layout}", root)
        cause = f"holds nothing in a format that regbench reads ({', '.join(kinds)})"
        raise InputError(cause, root)

    def marked(contents: Contents) -> int:
        return sum(contents.format.mark in file.searchable() for file in contents.files)

    # With no mark to be found, the first reader for that suffix says what is wrong with the file.
    return max(candidates, key=marked)
