"""What becomes of each file of a corpus: it is read, or it is skipped for a reason."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from regbench.corpora.folders import read_files
from regbench.corpora.formats.base import Format, Splits
from regbench.corpora.reading import RawFile, Reading

OTHER_FILES = "other_files_skipped"  # such as a licence, which are no part of the corpus


@dataclass(frozen=True)
class Contents:
    form: Format
    files: list[RawFile]  # to be read
    indexes: list[RawFile]  # which say how to split the others
    skipped: dict[str, str]  # the reason, by the file's name

    def splits(self) -> tuple[Splits, list[RawFile]]:
        """The format's own splits, and the files that are in none of them."""
        splits = self.form.split([*self.files, *self.indexes])
        placed = {file.name for files in splits.values() for file in files}
        return splits, [file for file in self.files if file.name not in placed]


def list_files(root: Path, wanted: Callable[[str], bool]) -> tuple[list[RawFile], list[str]]:
    """The wanted files, and the names of all."""
    names = []

    def noted(name: str) -> bool:
        names.append(name)
        return wanted(name)

    return read_files(root, noted), names


def sort_files(form: Format, files: Sequence[RawFile], names: Sequence[str]) -> Contents:
    skipped = {
        name: form.why_unread(name) or OTHER_FILES for name in names if not form.wanted(name)
    }
    wanted = [file for file in files if file.name not in skipped]
    skipped |= form.passed_over(wanted)
    kept = [file for file in wanted if file.name not in skipped]
    indexes = [file for file in kept if form.is_index(file.name)]
    return Contents(form, [file for file in kept if not form.is_index(file.name)], indexes, skipped)


def count_skipped(reading: Reading, skipped: dict[str, str]) -> None:
    for reason in skipped.values():
        (reading.counts if reason == OTHER_FILES else reading.skipped)[reason] += 1
