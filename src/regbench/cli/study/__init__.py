"""`regbench study` and its subcommands."""

from regbench.cli.study.commands import study

__all__ = ["study"]
