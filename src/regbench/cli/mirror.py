import logging
import os
import tarfile
import tempfile
from pathlib import Path

import click

from regbench.corpora.fetch import fetch
from regbench.corpora.sources import SOURCES
from regbench.corpora.store import list_folder
from regbench.storage.files import atomic


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def mirror(folder: Path) -> None:
    """Save every download as an archive in DIR, for machines without internet."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    for name, source in SOURCES.items():
        archive = folder / f"{name}.tar.xz"
        known = str(folder) if archive.exists() else os.environ.get("REGBENCH_MIRROR")
        with tempfile.TemporaryDirectory() as scratch:
            # An archive that is there already is checked, and fetched anew only if it is bad.
            fetch(name, source, Path(scratch, name), Path(known) if known else None)
            with atomic(archive) as aside, tarfile.open(aside, "w:xz", preset=1) as packed:
                for member, path in list_folder(Path(scratch, name)).items():
                    packed.add(path, member)
    click.echo(f"Copy {folder} to the other machine, and set REGBENCH_MIRROR to it there.")
