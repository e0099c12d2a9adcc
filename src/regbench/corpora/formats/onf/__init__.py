"""OntoNotes Normal Form.

Each `*.onf` file is one document, which is named after it. Its genre is the two letters in its
path, such as `nw`. In a whole OntoNotes only the WSJ is read; to read another part, give its own
folder as the path, such as `bc/cnn`.
"""

import re
from collections.abc import Sequence

from regbench.corpora.formats.base import Format, in_build_folders
from regbench.corpora.reading import RawFile
from regbench.corpora.splits.by_path import split_in_name
from regbench.corpora.splits.wsj_sections import by_wsj_section, wsj_section

_OF_ANOTHER_PART = re.compile(r"(^|/)(bc|bn|mz|nw|pt|tc|wb)/[^/]+/\d\d/(?!wsj_)[^/]*\.onf$")


def _why_unread(name: str) -> str:
    """Leave all but the WSJ part of the LDC's release unloaded, since it has gigabytes of ONF."""
    return "file_outside_wsj" if _OF_ANOTHER_PART.search(name) and not split_in_name(name) else ""


def _passed_over(files: Sequence[RawFile]) -> dict[str, str]:
    """Pass over the other parts too where the corpus is a folder within the release."""
    reasons = in_build_folders(files)
    if any(wsj_section(file.name) is not None for file in files):
        for file in files:
            if re.search(r"(^|/)\d\d/(?!wsj_)[^/]*$", file.name) and not split_in_name(file.name):
                reasons[file.name] = "file_outside_wsj"
    return reasons


FORMAT = Format(
    "regbench.corpora.formats.onf.reader:read_onf",
    lambda name: name.lower().endswith(".onf") and not _why_unread(name),
    "the WSJ part of OntoNotes (files such as wsj_2300.onf), or folders train, dev and test",
    by_wsj_section,
    layers=("paragraphs",),
    has_roles=True,
    has_tags=True,
    has_genres=True,
    has_chains=True,
    has_files_without_chains=True,
    has_local_ids=True,  # a document is named after its file
    why_unread=_why_unread,
    passed_over=_passed_over,
)
