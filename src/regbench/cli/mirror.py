import logging
import os
import tarfile
import tempfile
from pathlib import Path

import click

from regbench.corpora.catalogue import SOURCES
from regbench.corpora.download.fetch import fetch
from regbench.corpora.download.hub import fetch_model, is_hub_name, place_in_mirror
from regbench.corpora.download.sources import mirror_folder
from regbench.corpora.folders import list_folder
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import workflow_home
from regbench.storage.files import atomic


def _hub_models(also_unused: bool) -> list[str]:
    project = Project(load_config(workflow_home(), [], {}))
    models = {
        project.pretrained_model(corpus, system)
        for corpus, settings in project.corpora.items()
        for system in (project.systems if also_unused else settings.systems)
    }
    return sorted(m for m in models if is_hub_name(m) and not Path(m).expanduser().is_dir())


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--pretrained", is_flag=True, help="Also save the pretrained models of unlisted systems."
)
def mirror(folder: Path, pretrained: bool) -> None:
    """Save every download in DIR, for machines without internet."""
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
    for model in _hub_models(pretrained):
        if not place_in_mirror(folder, model).is_dir():
            known_mirror = mirror_folder(os.environ.get("REGBENCH_MIRROR"))
            fetch_model(model, place_in_mirror(folder, model), known_mirror)
    click.echo(f"Copy {folder} to the other machine, and set REGBENCH_MIRROR to it there.")
