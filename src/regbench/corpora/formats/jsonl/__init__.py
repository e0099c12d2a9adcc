"""regbench's own JSON lines.

It is the easiest format to convert to, and docs/files.md describes its keys. A document's genre is
`domain` in its `metadata`.
"""

from regbench.corpora.formats.base import Format, with_suffix

FORMAT = Format(
    "regbench.corpora.formats.jsonl.reader:read_jsonl",
    with_suffix(".jsonl"),
    ".jsonl files with train, dev or test in their path",
    mark=b'"entities":',
    has_roles=True,
    takes_language=True,
    has_tags=True,
    has_genres=True,
)
