"""The XML of the enriched WebNLG corpus.

Other releases of WebNLG lack the templates, and are refused. A text's genre is its category, and a
test category that train lacks is scored as unseen.
"""

from regbench.corpora.formats.base import Format, stray_xml, with_suffix

ENTITY_FILES = {"attributes": ("entity_types.json", "gender.json"), "profiles": ("profile.json",)}
FORMAT = Format(
    "regbench.corpora.formats.webnlg.reader:read_webnlg",
    with_suffix(".xml"),
    "XML files in folders named train, dev and test",
    mark=b"<entry",
    layers=tuple(ENTITY_FILES),
    has_unseen_domains=True,
    has_local_ids=True,
    passed_over=stray_xml(b"<entry"),
)
