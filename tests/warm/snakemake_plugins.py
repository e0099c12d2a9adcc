"""Importing this has Snakemake find its plugins, which the fork server then does only once."""

from snakemake.cli import get_argument_parser

get_argument_parser()
