"""The R tables in which Same, Chen and van Deemter published the WSJ dataset without its words."""

from regbench.corpora.formats.base import Format, with_suffix
from regbench.discourse import SPLITS

# The tables also say how the paper split the WSJ, for those who have its words.
PAPER_SPLITTER = "regbench.corpora.formats.wsj_tables.paper_split:read_as_published"
FORMAT = Format(
    "regbench.corpora.formats.wsj_tables.reader:read_wsj_tables",
    with_suffix(".rds"),
    "the files wsj_osu.rds and wsj_isg.rds",
    lambda files: {split: list(files) for split in SPLITS},  # the reader knows each row's split
    protocol="forms",
    layers=("paragraphs",),
    has_roles=True,
    has_tags=True,
    has_words=False,
)
