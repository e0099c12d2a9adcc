"""The page on the commands, from their help."""

from collections.abc import Iterator
from copy import copy

import click

from regbench.benchmark.__main__ import main as benchmark
from regbench.cli.main import main
from regbench.reference.markdown import page


def _helps(command: click.Command, name: str, parent: click.Context | None = None) -> Iterator[str]:
    """Yield the help of a command, and of every command under it."""
    command = copy(command)
    command.add_help_option = False  # whose spelling click caches from the command's first use
    context = click.Context(command, parent, name, terminal_width=96, max_content_width=96)
    yield f"{'###' if parent and parent.parent else '##'} `{context.command_path}`"
    yield f"```text\n{command.get_help(context)}\n```"
    if isinstance(command, click.Group):
        for below in command.list_commands(context):
            if found := command.get_command(context, below):
                yield from _helps(found, below, context)


def commands_page() -> str:
    helps = [*_helps(main, "regbench"), *_helps(benchmark, "scripts/benchmark")]
    return page("The commands", "their help", *helps)
