"""The tables of KorKor (Vadász 2020), in which a mention's head points to its antecedent's.

- Its files are `*.xtsv`, each with a header and one document.
- A mention is its head with the determiners, attributes and possessors before it.
- A row with the form `DROP` is a zero. Links of the types `holo` and `arb` are not coreference.
"""

from collections.abc import Sequence

from regbench.corpora.formats.base import Format, in_build_folders, with_suffix
from regbench.corpora.reading import RawFile


def _passed_over(files: Sequence[RawFile]) -> dict[str, str]:
    """Pass over the part of a checkout that has only syntax, unless there is nothing else."""
    bare = [file.name for file in files if "dependency" in file.path.parts[:-1]]
    reasons = dict.fromkeys(bare, "file_without_coreference") if len(bare) < len(files) else {}
    return reasons | in_build_folders(files)


FORMAT = Format(
    "regbench.corpora.formats.korkor.reader:read_korkor",
    with_suffix(".xtsv"),
    ".xtsv files with train, dev or test in their path",
    has_roles=True,
    has_tags=True,
    has_genres=True,
    has_chains=True,
    takes_language=True,
    passed_over=_passed_over,
)
