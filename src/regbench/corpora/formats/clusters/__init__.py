"""JSON lines with a text and its `clusters`, as coreference resolvers read and write them.

- Its files are `*.jsonlines`, `*.jsonl` or `*.json`. A document has `sentences` (lists of tokens),
  `tokens` or raw `text`, and may have a `doc_key` and `pos`. A mention is `[start, end]`, counted
  from 0 through the whole document, in characters if it has only `text`.
- The mentions themselves show whether `end` is inclusive. If they leave a doubt, the file is
  refused until one of its records has `"ends": "inclusive"` or `"ends": "exclusive"`.
- Pieces of words are joined by `subtoken_map`, and sentences found by `sentence_map`.
- The keys of PreCo, wl-coref and Maverick are read too. `predicted_clusters` are taken only if no
  document of the file has other clusters, and are then counted.
"""

import re
from collections.abc import Sequence

from regbench.corpora.formats.base import Format, in_build_folders
from regbench.corpora.reading import RawFile

_KEY = re.compile(rb'"(\w*clusters\w*|sentences|tokens|cased_words)"\s*:')


def _passed_over(files: Sequence[RawFile]) -> dict[str, str]:
    """Pass over a .json file with none of the keys, such as a model's settings."""
    plain = (file for file in files if file.name.lower().endswith(".json"))
    others = [file.name for file in plain if not _KEY.search(file.searchable())]
    return dict.fromkeys(others, "file_of_other_json") | in_build_folders(files)


FORMAT = Format(
    "regbench.corpora.formats.clusters.reader:read_clusters",
    lambda name: name.lower().endswith((".jsonlines", ".jsonl", ".json")),
    ".jsonlines, .jsonl or .json files with train, dev or test in their path",
    mark=b"clusters",
    has_roles=True,
    has_tags=True,
    has_genres=True,
    has_chains=True,
    has_local_ids=True,  # a document may be named after its file and line
    has_common_suffix=True,
    takes_language=True,
    may_need_parser=True,
    passed_over=_passed_over,
)
