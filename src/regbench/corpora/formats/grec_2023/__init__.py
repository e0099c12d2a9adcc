"""The XML of GREC-MSR, read for the task of Same, Chen and van Deemter (2023)."""

from regbench.corpora.formats.base import Format, stray_xml, with_suffix

FORMAT = Format(
    "regbench.corpora.formats.grec_2023.reader:read_grec_2023",
    with_suffix(".xml"),
    "the XML files of GREC-2.0",
    mark=b"<PARAGRAPH",
    protocol="form-choice",
    has_roles=True,
    has_local_ids=True,
    takes_lists=True,
    is_transferable=False,  # its test texts are in the train and dev of grec-msr
    passed_over=stray_xml(b"<TEXT"),
)
