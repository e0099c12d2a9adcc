"""From a corpus's files to the documents of one split."""

import logging
from collections import Counter
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

from regbench.corpora.contents import Contents, read_contents
from regbench.corpora.fixes import apply_fixes
from regbench.corpora.formats.base import load_format
from regbench.corpora.reading import Choice, RawFile, Reading
from regbench.corpora.singletons import leave_out_singletons
from regbench.corpora.splits.seeded import Shares, random_split
from regbench.errors import InputError


class Plan(Struct, frozen=True, kw_only=True):
    """How one split is read, as the config and the corpus's record decide."""

    format: str
    language: str = "en"
    parts: list[str] = []  # which of the format's own splits; none for every file
    shares: Shares | None = None  # if the split is drawn at random from all documents
    singletons: bool = True
    options: dict[str, Any] = {}  # for the format's reader
    splitter: str = ""  # module:function that reads a published split, in place of `Selection.read`


class Selection(Struct):
    """Some of the files of a corpus, with the fixes to them."""

    root: Path
    format: str
    parts: list[str]  # as in `Plan`
    fixes: list[Path]

    def files(self) -> list[RawFile]:
        return self._fixed_files(read_contents(self.root, load_format(self.format)))

    def read(self, split: str, choose: Choice | None = None, **options: Any) -> Reading:
        """Read the files. `choose` is given the ids of all groups of documents, and picks some.

        Where the splits share their files, the skipped files and documents are counted with train
        alone, so that the counts of the splits add up.
        """
        kind = load_format(self.format)
        contents = read_contents(self.root, kind)
        files = self._fixed_files(contents)
        if kind.has_chains:  # its reader spends no time on the documents that are not chosen
            reading = kind.read(files, split, choose=choose, **options)
        else:
            reading = kind.read(files, "" if choose else split, **options)
        if choose and not kind.has_chains:
            groups = set(choose(sorted({document.group_id for document in reading.documents})))
            chosen = [document for document in reading.documents if document.group_id in groups]
            skipped = reading.skipped if split == "train" else Counter()
            reading = Reading(chosen, skipped=skipped, places=reading.places)
        if split == "train" or not (self.parts or choose):
            for line in contents.count_skipped(reading):
                logging.getLogger(__name__).warning("%s", line)
        elif choose:
            for reason in [r for r in reading.skipped if r.startswith(("document_", "file_"))]:
                del reading.skipped[reason]
        return reading

    def _fixed_files(self, contents: Contents) -> list[RawFile]:
        files = contents.files
        if self.parts:
            splits, unplaced = contents.splits()
            files = [file for part in self.parts for file in splits[part]]
            contents.skip(unplaced, "file_in_no_split")
        if not files:
            lack = f"holds no file in the format {self.format}"
            cause = f"has no {self.parts[0]} split" if self.parts else lack
            raise InputError(f"{cause}; expected {contents.format.layout}", self.root)
        return apply_fixes(files, self.fixes)


def read_split(
    plan: Plan,
    split: str,
    root: Path,
    fixes: list[Path],
    lists: Path | None = None,
    spacy_model: Path | None = None,
) -> Reading:
    """Read one split by its plan. `lists` is the folder of a published split, if it has one."""
    selection, shares = Selection(root, plan.format, plan.parts, fixes), plan.shares
    options = dict(plan.options)
    if lists:
        options["lists"] = lists
    if has_chains := load_format(plan.format).has_chains:
        options.update(singletons=plan.singletons, spacy_model=spacy_model, keep_unannotated=False)
    options |= load_format(plan.format).language_option(plan.language, root)
    reading: Reading
    if plan.splitter:
        reading = resolve_name(plan.splitter)(selection, split, **options)
    elif shares is None:
        reading = selection.read(split, **options)
    elif not shares.folds:
        reading = selection.read(split, lambda ids: random_split(ids, shares)[split], **options)
    elif split == "test":  # every document is tested in one of the folds
        reading = selection.read("", **options)
    else:
        raise InputError(f"is in folds, so only each fold has a {split} split", root)
    if not (plan.singletons or has_chains):
        leave_out_singletons(reading)
    return reading
