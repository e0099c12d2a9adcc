"""The options of the commands that read what the workflow builds."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from regbench.errors import InputError

if TYPE_CHECKING:
    from regbench.pipeline.on_demand import Workspace

Command = Callable[..., Any]


def config_options(command: Command) -> Command:
    """Add --config and --configfile, which mean what they do to `regbench run`."""
    command = click.option(
        "--configfile",
        "configfiles",
        multiple=True,
        type=click.Path(path_type=Path),
        help="A further config file.",
    )(command)
    return click.option(
        "--config",
        "settings",
        multiple=True,
        metavar="KEY=VALUE",
        help="A setting, such as preset=sample. Repeat it for several.",
    )(command)


def slot_options(command: Command) -> Command:
    """Add the options that choose a part of the table of slots."""
    command = click.option(
        "--system",
        "systems",
        multiple=True,
        help="Only this row of the corpus's table. Repeat it for several.",
    )(config_options(command))
    return click.option(
        "--split",
        type=click.Choice(["dev", "test"]),
        help="By default evaluation.split of the config.",
    )(command)


def workspace(settings: Sequence[str], configfiles: Sequence[Path]) -> "Workspace":
    from regbench.pipeline.on_demand import Workspace
    from regbench.storage.yaml_files import parse_yaml

    config = {}
    for setting in settings:
        key, _, value = setting.partition("=")
        if not (key and value):
            raise InputError(f"{setting} is not KEY=VALUE", "--config")
        config[key] = parse_yaml(value, "--config")
    return Workspace(config, configfiles)
