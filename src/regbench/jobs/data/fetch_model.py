from pathlib import Path

from regbench.corpora.download.hub import fetch_model
from regbench.corpora.download.sources import mirror_folder


def run(model: str, mirror: str | None, folder: Path) -> None:
    """Fetch a pretrained model, from the mirror if it is there."""
    fetch_model(model, folder, mirror_folder(mirror))
