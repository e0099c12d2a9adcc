"""Printing a set of figures, for a person or for a program."""

import json
from collections.abc import Mapping

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def show(figures: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(figures, ensure_ascii=False))
        return
    width = max(map(len, figures))
    for name, value in figures.items():
        style = ".4f" if isinstance(value, float) else "," if isinstance(value, int) else ""
        click.echo(f"{name:{width}}  {value:{style}}")
