"""The raw files of one split, with their fixes applied."""

from pathlib import Path

from msgspec import Struct

from regbench.corpora.fixes import apply_fixes
from regbench.corpora.formats.base import load_format
from regbench.corpora.reading import RawFile
from regbench.corpora.store import read_files
from regbench.errors import InputError


class Selection(Struct):
    root: Path
    kind: str
    parts: list[str]  # which of the format's own splits; none for every file
    fixes: list[Path]

    def files(self) -> list[RawFile]:
        form = load_format(self.kind)
        files = read_files(self.root, form.wanted)
        if self.parts:
            splits = form.split(files)
            files = [file for part in self.parts for file in splits[part]]
        if not files and self.parts:
            raise InputError(f"has no {self.parts[0]} split; expected {form.layout}", self.root)
        if not files:
            raise InputError(f"holds no file in the format {self.kind}", self.root)
        return apply_fixes(files, self.fixes)
