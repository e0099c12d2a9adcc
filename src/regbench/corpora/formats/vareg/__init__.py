"""The XML of VaREG, in which many writers filled each gap."""

from regbench.corpora.formats.base import Format, stray_xml, with_suffix

FORMAT = Format(
    "regbench.corpora.formats.vareg.reader:read_vareg",
    with_suffix(".xml"),
    "XML files, and the setting `split` with a number of `folds`",
    mark=b"<PARTICIPANTS-REFEX",
    protocol="variation",
    has_roles=True,
    also_trained_on="grec-msr",
    is_transferable=False,
    passed_over=stray_xml(b"<TEXT"),
)
