"""Finding the study that a command names, and what the config says of it now."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from regbench.errors import InputError
from regbench.human.design.study import Design
from regbench.human.storage.study_store import PILOT_FILE, RATINGS_FILE, STUDY_FILE, StudyStore
from regbench.pipeline.paths import for_preset, workflow_home

if TYPE_CHECKING:
    from regbench.pipeline.config.project import Project

PRESETS = ("default", "sample", "paper", "full")
preset_option = click.option(
    "--preset", type=click.Choice(PRESETS), help="Whose study; by default that of config.yaml."
)
pilot_option = click.option("--pilot", is_flag=True, help="The pilot's answers instead.")


def load_project(preset: str | None) -> "Project":
    from regbench.pipeline.config.loading import load_config
    from regbench.pipeline.config.project import Project

    return Project(load_config(workflow_home(), [], {"preset": preset} if preset else {}))


def _folders_named(name: str) -> dict[str, Path]:
    """Find the folders of the studies that have this name, by preset."""
    folders = {preset: for_preset("studies", preset) / name for preset in PRESETS}
    return {preset: folder for preset, folder in folders.items() if (folder / STUDY_FILE).exists()}


def find_study(name: str, preset: str | None) -> Path:
    """Find a study by its folder or its name. Among several, the config's preset decides."""
    if (Path(name) / STUDY_FILE).exists() or "/" in name:
        return Path(name)
    folders = _folders_named(name)
    if not preset and len(folders) == 1:
        return next(iter(folders.values()))
    chosen = preset or (load_project(None).config.preset if folders else "")
    if chosen in folders:
        return folders[chosen]
    if folders and not preset:
        listed = " and ".join(map(str, folders.values()))
        raise InputError(f"{listed} both have the name {name}; give the folder, or --preset")
    flag = f" --preset {preset}" if preset else ""
    raise InputError(
        f"there is no study {name} yet; begin it with: regbench study create {name}{flag}"
    )


def preset_of(folder: Path) -> str | None:
    """Return the preset whose tables read this folder, which is none for a backup."""
    folder = folder.absolute()
    return next(
        (p for p, place in _folders_named(folder.name).items() if place.samefile(folder)), None
    )


def current_design(store: StudyStore) -> Design:
    """Return the design as the study's table would analyse it, under today's config."""
    preset, design = preset_of(store.folder), store.study.design
    if preset and Path("config.yaml").exists():
        now = load_project(preset).config.studies.get(store.folder.absolute().name, design)
        return design.analysed_as(now)
    return design


def with_store(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the argument STUDY, opened. With `pilot_option` it may be the pilot."""

    @wraps(command)
    def opened(study: str, preset: str | None, pilot: bool = False, **options: Any) -> None:
        command(
            StudyStore(find_study(study, preset), PILOT_FILE if pilot else RATINGS_FILE), **options
        )

    return click.argument("study")(preset_option(opened))
