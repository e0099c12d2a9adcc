"""regbench's own JSON lines."""

from regbench.corpora.formats.base import Format, with_suffix

FORMAT = Format(
    "regbench.corpora.formats.jsonl.reader:read_jsonl",
    with_suffix(".jsonl"),
    ".jsonl files with train, dev or test in their path",
    has_roles=True,
    takes_language=True,
    has_tags=True,
    has_genres=True,
)
