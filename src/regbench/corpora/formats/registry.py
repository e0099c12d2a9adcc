"""The formats that can be read, and telling which one a corpus has."""

from pathlib import Path

from regbench.corpora.formats.base import Format, load_format
from regbench.corpora.reading import RawFile
from regbench.corpora.store import read_files
from regbench.errors import InputError

FORMATS = {name: load_format(name) for name in ("webnlg", "grec", "jsonl", "onf", "conllu")}


def detect(root: Path) -> tuple[Format, list[RawFile]]:
    files = read_files(root, lambda name: any(f.wanted(name) for f in FORMATS.values()))
    candidates = [
        (kind, matching)
        for kind in FORMATS.values()
        if (matching := [file for file in files if kind.wanted(file.name)])
    ]
    if not candidates:
        raise InputError(
            f"holds nothing in a format that regbench reads ({', '.join(FORMATS)})", root
        )
    # With no mark to be found, the first reader for that suffix says what is wrong with the file.
    return max(candidates, key=lambda p: sum(p[0].mark in f.data.replace(b"\0", b"") for f in p[1]))
