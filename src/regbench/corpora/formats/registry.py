"""The formats that can be read, and telling which one a corpus has."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from regbench.corpora.contents import Contents, list_files, sort_files
from regbench.corpora.formats.base import Format, load_format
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
        "korkor",
        "wsj-tables",
        "webanno",
        "clusters",
        "brat",
    )
}


def _marked(contents: Contents) -> int:
    return sum(contents.format.mark in file.searchable() for file in contents.files)


def _candidates(root: Path, kinds: Sequence[Format]) -> tuple[list[Contents], list[str]]:
    """Sort the files by each format that has any, and return the names of all files too."""
    files, names = list_files(root, lambda name: any(kind.wanted(name) for kind in kinds))
    sorted_by_each = (sort_files(kind, files, names) for kind in kinds)
    return [contents for contents in sorted_by_each if contents.files], names


def detect(root: Path, among: Iterable[str] = FORMATS) -> Contents:
    """Sort the files by the format that most of them have."""
    kinds = {name: FORMATS[name] for name in among}
    candidates, names = _candidates(root, [k for k in kinds.values() if not k.has_common_suffix])
    if not any(map(_marked, candidates)):
        candidates += _candidates(root, [k for k in kinds.values() if k.has_common_suffix])[0]
    if not candidates:
        for kind in kinds.values():
            if any(map(kind.why_unread, names)):
                raise InputError(f"has no file that is read; expected {kind.layout}", root)
        cause = f"holds nothing in a format that regbench reads ({', '.join(kinds)})"
        raise InputError(cause, root)
    # With no mark to be found, the first reader for that suffix says what is wrong with the file.
    return max(candidates, key=_marked)
