"""OntoNotes Normal Form."""

import re
from collections.abc import Sequence

from regbench.corpora.formats.base import Format, Splits, by_name
from regbench.corpora.reading import RawFile
from regbench.discourse import SPLITS


def _by_wsj_section(files: Sequence[RawFile]) -> Splits:
    """The CoNLL-2012 split. Files that are not of the WSJ go by their folder."""
    sections = {0: "dev", 1: "dev", 22: "dev", 24: "dev", 23: "test"}
    wsj = [(f, match) for f in files if (match := re.search(r"wsj_(\d\d)\d\d\.onf$", f.name))]
    if not wsj:
        return by_name(files)
    return {s: [f for f, n in wsj if sections.get(int(n[1]), "train") == s] for s in SPLITS}


def _is_wsj_or_other_onf(name: str) -> bool:
    """Of the LDC's release, which has several gigabytes of ONF, only the WSJ part."""
    of_another_part = re.search(r"(^|/)\d\d/(?!wsj_)[^/]*$", name)
    return name.lower().endswith(".onf") and not of_another_part


FORMAT = Format(
    "regbench.corpora.onf:read_onf",
    _is_wsj_or_other_onf,
    "the WSJ part of OntoNotes (files such as wsj_2300.onf), or folders train, dev and test",
    _by_wsj_section,
    layers=("paragraphs",),
    has_roles=True,
    has_tags=True,
    has_chains=True,
)
