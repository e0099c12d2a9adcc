"""What a row's answers took, and how many could not be used, for the note under a table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from regbench.storage.files import read_record, write_record
from regbench.systems.runs import system_of


class Usage(msgspec.Struct, frozen=True, kw_only=True):
    """A job's counts. They include cached replies, so a rebuild gives the same figures."""

    model: str
    examples: int
    prompt: str  # a digest
    attempts: int  # the most for one passage
    counts: dict[str, int]
    faults: dict[str, int]  # of the passages that never had a usable answer

    def save(self, path: Path) -> None:
        write_record(path, "usage", msgspec.to_builtins(self), indent=1)

    @classmethod
    def load(cls, path: Path) -> "Usage":
        return msgspec.convert(read_record(path, "usage"), cls)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def usage_notes(files: Sequence[Path], titles: Mapping[str, str]) -> list[str]:
    """Write a note for each row, adding up the files of its folds."""
    by_row: dict[str, list[Usage]] = {}
    for file in files:
        by_row.setdefault(system_of(file.stem), []).append(Usage.load(file))
    return [_note(titles[row], folds) for row, folds in by_row.items()]


def _note(title: str, folds: Sequence[Usage]) -> str:
    first = folds[0]
    counts = sum((Counter(fold.counts) for fold in folds), Counter[str]())
    faults = sum((Counter(fold.faults) for fold in folds), Counter[str]())
    schema = "with" if counts["structured"] == counts["requests"] else "partly with"
    causes = ", ".join(f"{count:,} {fault}" for fault, count in faults.most_common())
    stand_ins = (
        f" ({causes}), so the entity's label stands in for {counts['unfilled']:,} of "
        f"{counted(counts['references'], 'reference')}"
    )
    return (
        f"{title} is {first.model}, prompted with {counted(first.examples, 'example')} from train "
        f"and {schema if counts['structured'] else 'without'} a schema (prompt {first.prompt}). "
        f"Of {counted(counts['passages'], 'passage')}, {counts['retried']:,} needed a retry and "
        f"{faults.total():,} had no usable answer after {counted(first.attempts, 'attempt')}"
        f"{stand_ins if faults else ''}. It took {counted(counts['requests'], 'request')}, with "
        f"{counts['prompt_tokens']:,} tokens in and {counts['completion_tokens']:,} out."
    )
