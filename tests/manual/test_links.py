"""The site's strict build checks the links within docs/. This checks those from outside it."""

import re
import shlex

import click
import pytest
from helpers import ROOT
from manual_pages import texts
from markdown.extensions.toc import slugify

from regbench.cli.main import main

PLACES = ["*.md", "*.yaml", "*.toml", "Snakefile", "config/*", "results/README.md"]
PLACES += [f"{name}/**/*" for name in ("src", "tests", "workflow", "scripts", "examples", "docs")]
PAGES = sorted(str(path.relative_to(ROOT / "docs")) for path in ROOT.glob("docs/**/*.md"))


def exists(page, anchor):
    if not (ROOT / page).is_file():
        return False
    headings = re.findall(r"(?m)^#+ (.*)", (ROOT / page).read_text()) if anchor else []
    return not anchor or anchor in [slugify(heading, "-") for heading in headings]


def test_each_page_and_anchor_that_the_source_names_exists():
    files = {path for place in PLACES for path in ROOT.glob(place) if path.is_file()}
    named = {
        (str(path.relative_to(ROOT)), *found)
        for path in files
        if path.suffix != ".pyc"
        for found in re.findall(
            r"(?<![\w.]\w/)\b(docs/[\w/-]+\.(?:md|png))(?:#([\w-]+))?",
            path.read_text(errors="replace"),
        )
    }
    assert ("config.yaml", "docs/reference/config.md", "") in named
    assert sorted(place for place in named if not exists(*place[1:])) == []


@pytest.mark.parametrize("page", [page for page in PAGES if texts(page, "shell")])
def test_the_commands_that_are_not_run_have_the_options_that_are_shown(page):
    for line in re.findall(r"(?m)(?:^|= ?\w+ )regbench (.*)", "".join(texts(page, "shell"))):
        command, words = main, shlex.split(line, comments=True)
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
        assert command, line
        command.make_parser(click.Context(command, **command.context_settings)).parse_args(words)
