import logging
from pathlib import Path

from regbench.corpora.download.fetch import fetch, is_fetched
from regbench.corpora.download.sources import SOURCES, mirror_folder
from regbench.storage.files import remove


def run(source: str, mirror: str | None, folder: Path) -> None:
    if is_fetched(SOURCES[source], folder):  # and it may have been corrected by hand
        logging.getLogger(__name__).info("%s is kept. To fetch it again, delete it.", folder)
    else:
        fetch(source, SOURCES[source], folder, mirror_folder(mirror))
    remove(folder.with_name(f".{source}.stamp"))  # version 0.1.0 kept one
