"""OntoNotes in the split of Same et al. (2022), and its references against the published ones."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from regbench.corpora.folders import read_files
from regbench.corpora.formats.wsj_tables.reader import paper_split, read_rows
from regbench.corpora.reading import Reading
from regbench.corpora.selection import Selection
from regbench.discourse import SPLITS


def read_as_published(selection: Selection, split: str, lists: Path, **options: Any) -> Reading:
    """Read one of the paper's splits by the tables in `lists`, and count the references found.

    A reference is known by where it starts. Files that lack a whole split of the paper are not
    its WSJ, and keep their format's own split.
    """
    rows = read_rows(read_files(lists, lambda name: name.endswith(".rds")))
    splits, counts = paper_split(rows), Reading()
    expected = {name for name in splits if splits[name] == split}

    def choose(ids: list[str]) -> Collection[str]:
        if {splits[name] for name in ids if name in splits} != set(SPLITS):
            counts.counts["split_by_section"] = 1
            files = Selection(selection.root, selection.format, [split], []).files()
            by_section = {file.path.name.partition(".")[0] for file in files}
            absent = set(splits).difference(ids) if split == "train" else set()
            expected.clear()
            expected.update(by_section, absent)
            return by_section
        if split == "train":
            counts.skipped["document_not_in_paper"] = sum(name not in splits for name in ids)
        return [name for name in ids if splits.get(name) == split]

    reading = selection.read(split, choose, **options)
    published = {row[:3] for row in rows if row.document in expected}
    reading.skipped.update(counts.skipped)
    reading.counts.update(
        counts.counts,
        published_found=len(published & reading.starts),
        published_missed=len(published - reading.starts),
        published_added=len(reading.starts - published),
    )
    return reading
