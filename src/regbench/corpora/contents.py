"""What becomes of each file of a corpus: it is read, or it is skipped for a reason."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from regbench.corpora.folders import read_files
from regbench.corpora.formats.base import OTHER_FILES, Format
from regbench.corpora.reading import RawFile, Reading
from regbench.corpora.splits.by_path import Splits
from regbench.errors import first_few


@dataclass(frozen=True)
class Contents:
    format: Format
    files: list[RawFile]  # to be read
    indexes: list[RawFile]  # which say how to split the others
    skipped: dict[str, str]  # the reason, by the file's name

    def splits(self) -> tuple[Splits, list[RawFile]]:
        """Return the format's own splits, and the files that are in none of them."""
        splits = self.format.split([*self.files, *self.indexes])
        placed = {file.name for files in splits.values() for file in files}
        return splits, [file for file in self.files if file.name not in placed]

    def skip(self, files: Iterable[RawFile], reason: str) -> None:
        self.skipped.update((file.name, reason) for file in files)

    def count_skipped(self, reading: Reading) -> list[str]:
        """Add the skipped files to the reading's counts, and return a line for each reason."""
        names: dict[str, list[str]] = {}
        for name, reason in self.skipped.items():
            (reading.counts if reason == OTHER_FILES else reading.skipped)[reason] += 1
            names.setdefault(reason, []).append(name)
        return [
            f"Skipped, as {r}: {first_few(names[r])}" for r in sorted(names) if r != OTHER_FILES
        ]


def list_files(root: Path, wanted: Callable[[str], bool]) -> tuple[list[RawFile], list[str]]:
    """Return the wanted files, and the names of all files."""
    names = []

    def noted(name: str) -> bool:
        names.append(name)
        return wanted(name)

    return read_files(root, noted), names


def sort_files(kind: Format, files: Sequence[RawFile], names: Sequence[str]) -> Contents:
    """Decide for each of the files whether this format reads it."""
    skipped = {
        name: kind.why_unread(name) or OTHER_FILES for name in names if not kind.wanted(name)
    }
    wanted = [file for file in files if file.name not in skipped]
    skipped |= kind.passed_over(wanted)
    kept = [file for file in wanted if file.name not in skipped]
    indexes = [file for file in kept if kind.is_index(file.name)]
    return Contents(kind, [file for file in kept if not kind.is_index(file.name)], indexes, skipped)


def read_contents(root: Path, kind: Format) -> Contents:
    return sort_files(kind, *list_files(root, kind.wanted))
