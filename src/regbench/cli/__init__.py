"""The `regbench` command."""
