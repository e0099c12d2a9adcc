"""WebAnno TSV 3, which INCEpTION and WebAnno export as `.tsv` files.

- Chains come from a chain layer, or from a relation layer whose name or labels say coreference, as
  in `brat`. Each span of the layer that those relations join is then a mention.
- A link with a label such as `bridge`, `part-of` or `subset` is counted, and joins nothing.
- The layers `POS` and `NamedEntity` give tags and types, if they are there.
- In an exported project, a document's curated version is taken. Two annotators' versions without
  one are refused.
"""

import re
from collections.abc import Sequence

from regbench.corpora.formats.base import Format, in_build_folders, with_suffix
from regbench.corpora.reading import RawFile

# An exported project has a folder for each document, with a file for each annotator.
_IN_PROJECT = re.compile(r"((?:.*/)?)(annotation|curation)/([^/]+)\.\w+/[^/]+")


def document_of(file: RawFile) -> str:
    exported = _IN_PROJECT.fullmatch(file.name)
    return exported[3] if exported else file.path.stem


def _passed_over(files: Sequence[RawFile]) -> dict[str, str]:
    """Pass over other tables, and over the annotators' versions of a text that was curated."""
    reasons = in_build_folders(files)
    exported = {file.name: _IN_PROJECT.fullmatch(file.name) for file in files}
    curated = {(at[1], at[3]) for at in exported.values() if at and at[2] == "curation"}
    for file in files:
        at = exported[file.name]
        if file.data.strip() and not re.search(rb"(?i)#(FORMAT|Text)=", file.searchable()):
            reasons[file.name] = "file_of_other_table"
        elif file.path.stem == "INITIAL_CAS":
            reasons[file.name] = "file_without_annotation"
        elif at and at[2] == "annotation" and (at[1], at[3]) in curated:
            reasons[file.name] = "file_before_curation"
    return reasons


FORMAT = Format(
    "regbench.corpora.formats.webanno.reader:read_webanno",
    with_suffix(".tsv"),
    ".tsv files of WebAnno TSV 3 with train, dev or test in their path",
    mark=b"#FORMAT=WebAnno",
    has_roles=True,
    has_tags=True,
    has_chains=True,
    has_local_ids=True,  # a document is named after its file
    has_common_suffix=True,
    takes_language=True,
    may_need_parser=True,
    passed_over=_passed_over,
)
