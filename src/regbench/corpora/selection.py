"""The raw files of one split, with their fixes applied, and the documents in them."""

import logging
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec import Struct

from regbench.corpora.contents import OTHER_FILES, count_skipped, list_files, sort_files
from regbench.corpora.fixes import apply_fixes
from regbench.corpora.formats.base import load_format
from regbench.corpora.reading import Choice, RawFile, Reading
from regbench.errors import InputError, first_few


class Selection(Struct):
    root: Path
    kind: str
    parts: list[str]  # which of the format's own splits; none for every file
    fixes: list[Path]

    def files(self) -> list[RawFile]:
        return self._files_and_skipped()[0]

    def read(self, split: str, choose: Choice | None = None, **options: Any) -> Reading:
        """`choose` is given the ids of all groups of documents, and returns this split's.

        Where the splits share their files, the skipped files and documents are counted with train
        alone, so that the counts of the splits add up.
        """
        form = load_format(self.kind)
        files, skipped = self._files_and_skipped()
        if form.has_chains:  # its reader spends no time on the documents that are not chosen
            reading = form.read(files, split, choose=choose, **options)
        else:
            reading = form.read(files, "" if choose else split, **options)
        if choose and not form.has_chains:
            groups = set(choose(sorted({document.group_id for document in reading.documents})))
            chosen = [document for document in reading.documents if document.group_id in groups]
            reading = Reading(chosen, skipped=reading.skipped if split == "train" else Counter())
        if split == "train" or not (self.parts or choose):
            count_skipped(reading, skipped)
            for reason in sorted(set(skipped.values()) - {OTHER_FILES}):
                names = first_few(name for name in skipped if skipped[name] == reason)
                logging.getLogger(__name__).warning("Skipped, as %s: %s", reason, names)
        elif choose:
            for reason in [r for r in reading.skipped if r.startswith(("document_", "file_"))]:
                del reading.skipped[reason]
        return reading

    def _files_and_skipped(self) -> tuple[list[RawFile], dict[str, str]]:
        form = load_format(self.kind)
        contents = sort_files(form, *list_files(self.root, form.wanted))
        files, skipped = contents.files, contents.skipped
        if self.parts:
            splits, unplaced = contents.splits()
            files = [file for part in self.parts for file in splits[part]]
            skipped = skipped | {file.name: "file_in_no_split" for file in unplaced}
        if not files and self.parts:
            raise InputError(f"has no {self.parts[0]} split; expected {form.layout}", self.root)
        if not files:
            raise InputError(
                f"holds no file in the format {self.kind}; expected {form.layout}", self.root
            )
        return apply_fixes(files, self.fixes), skipped
