from pathlib import Path

from regbench.corpora.pretrained import fetch_model
from regbench.corpora.sources import mirror_folder


def run(model: str, mirror: str | None, folder: Path) -> None:
    fetch_model(model, folder, mirror_folder(mirror))
