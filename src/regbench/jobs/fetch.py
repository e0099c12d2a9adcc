from pathlib import Path

from regbench.corpora.fetch import fetch
from regbench.corpora.sources import SOURCES
from regbench.errors import InputError


def run(source: str, mirror: str | None, folder: Path) -> None:
    place = Path(mirror).expanduser() if mirror else None
    if place is not None and not place.is_dir():
        raise InputError("is set as the mirror, but is not a folder", place)
    fetch(source, SOURCES[source], folder, place)
