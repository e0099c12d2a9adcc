import logging
from pathlib import Path

from regbench.corpora.catalogue import CORPORA, SOURCES
from regbench.corpora.download.fetch import fetch, is_fetched
from regbench.corpora.download.sources import mirror_folder
from regbench.pipeline.receipts.keeping import keep

log = logging.getLogger(__name__)


def run(source: str, mirror: str | None, folder: Path) -> None:
    """Fetch a source, unless it is there already: the user may have corrected it by hand."""
    if is_fetched(SOURCES[source], folder):
        log.info("%s is kept. To fetch it again, delete it.", folder)
        return
    if folder.is_file() or any(folder.glob("*")):
        keep(folder, folder.parent.parent, "is not the download that is pinned today")
    fetch(source, SOURCES[source], folder, mirror_folder(mirror))
    for corpus in CORPORA.values():
        if corpus.source == SOURCES[source]:
            log.info("The licence of %s: %s.", corpus.title, corpus.licence)
