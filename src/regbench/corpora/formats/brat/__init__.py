"""brat's standoff format: each text is a `.txt` file, with an `.ann` file of the same name.

- Each `T` line is a mention. A type such as `PER` or `Person` gives the entity's type.
- Chains come from the `R` and `*` lines whose type contains `coref`, or is `Identity`, `Same`,
  `Equiv`, `Alias`, `Anaphora`, `Cataphora` or `Antecedent`. Other links, such as bridging, are only
  counted. LitBank's way, a second `T` line with a type such as `Harry-1`, is read too.
- Each mention's words are checked against the text, so offsets may count CRLF or LF, a byte-order
  mark or none, and characters, UTF-16 units or bytes.
- regbench finds the words and sentences. A line break ends a sentence, unless the text is wrapped.
"""

import re
from collections.abc import Sequence

from regbench.corpora.formats.base import OTHER_FILES, Format, in_build_folders
from regbench.corpora.reading import RawFile

_MENTION = re.compile(rb'T\d+"?\s+"?\S+ \d')


def is_annotation(file: RawFile) -> bool:
    return file.name.lower().endswith(".ann")


def _passed_over(files: Sequence[RawFile]) -> dict[str, str]:
    """Pass over each text without annotation, and each .ann file of another tool."""
    annotated = {file.path.stem for file in files if is_annotation(file)}
    written = {file.path.stem for file in files if not is_annotation(file)}
    reasons = {}
    for file in files:
        if file.path.stem not in annotated:
            is_notice = file.path.stem.lower().startswith(("readme", "licen"))
            reasons[file.name] = OTHER_FILES if is_notice else "file_without_annotation"
        elif file.path.stem not in written and not _MENTION.search(file.searchable()):
            reasons[file.name] = "file_of_other_annotation"
    return reasons | in_build_folders(files)


FORMAT = Format(
    "regbench.corpora.formats.brat.reader:read_brat",
    lambda name: name.lower().endswith((".ann", ".txt")),
    "pairs of .txt and .ann files with train, dev or test in their path",
    mark=b"\t",
    has_roles=True,
    has_tags=True,
    has_chains=True,
    has_local_ids=True,  # a document is named after its file
    has_common_suffix=True,
    takes_language=True,
    may_need_parser=True,
    passed_over=_passed_over,
)
