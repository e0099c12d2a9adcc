"""Each subcommand imports what it needs when it runs, so that the others stay quick."""

from importlib import import_module
from typing import Any

import click

from regbench import __version__
from regbench.errors import InputError

COMMANDS = (
    "run",
    "inspect",
    "score",
    "compare",
    "verify",
    "slots",
    "errors",
    "export",
    "generate",
    "study",
    "serve",
    "ratings",
    "mirror",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"regbench.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Generate and evaluate referring expressions in context."""
