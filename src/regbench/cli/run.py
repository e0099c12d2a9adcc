import atexit
import gc
import os
import re
import runpy
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from regbench.errors import InputError
from regbench.pipeline.paths import DOWNLOADS, workflow_home
from regbench.systems.progress import SHOWN_BY_WORKFLOW

OFFLINE = """\
The network cannot be reached and no corpus is configured, so this runs the sample instead: a
tiny invented corpus, whose tables in results/sample/ are not results.
To get the real corpora, do one of these:
  - run this again with internet access;
  - run `regbench mirror DIR` on a machine that has it, copy DIR here, and set REGBENCH_MIRROR=DIR;
  - set a corpus's `path` in config.yaml to your own copy.
"""


class _PassesOn(click.Command):
    """Click would drop `--`, with which Snakemake's users end a list of values before a target."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--", 1) if "--" in args[1:] else len(args)
        ctx.meta["targets"] = args[end:]
        return super().parse_args(ctx, args[:end])


@click.command(cls=_PassesOn, context_settings={"ignore_unknown_options": True})
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def run(options: tuple[str, ...]) -> None:
    """Run the workflow in the current folder, on all cores. OPTIONS go to Snakemake."""
    home, targets = workflow_home(), click.get_current_context().meta["targets"]
    arguments = [_shipped_profile(option, home) for option in options]
    flags = {
        option.partition("=")[0] if option.startswith("--") else option[:2] for option in options
    }
    cores = [] if flags & {"--cores", "-c", "--jobs", "-j", "--profile"} else ["--cores", "all"]
    if not flags & {"--quiet", "-q", "--dry-run", "--dryrun", "-n", "--verbose"}:
        arguments += ["--quiet", "rules", "host"]  # hundreds of jobs: show progress, not details
        os.environ[SHOWN_BY_WORKFLOW] = "1"
    if _is_stranded([*options, *targets[1:]], home):
        click.echo(OFFLINE, err=True)
        arguments += ["--config", "preset=sample"]
    _check_config_options(options)
    _prepare_snakemakes_folders()
    # Snakemake stops after a kill until it is told that half-done jobs may be redone.
    snakefile = str(home / "workflow/Snakefile")
    _snakemake([*cores, "--snakefile", snakefile, *arguments, "--rerun-incomplete", *targets])


def _snakemake(arguments: Sequence[str]) -> None:
    # Collecting garbage, as Snakemake starts and as it ends, would be a fifth of an idle run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    sys.argv = ["snakemake", *arguments]
    runpy.run_module("snakemake", run_name="__main__")


def _check_config_options(options: Sequence[str]) -> None:
    """Check --config and --configfile before Snakemake, which answers a fault with a traceback."""
    from regbench.pipeline.config.layer import Layer

    flag = ""
    for option in options:
        flag, _, value = option.partition("=") if option.startswith("-") else (flag, "", option)
        if flag in ("--config", "-C") and value and not re.match(r"[a-zA-Z_]\w+=.", value):
            cause = f"{value} is not KEY=VALUE; put a target before --config, or after --"
            raise InputError(cause, "--config")
        if flag in ("--configfile", "--configfiles") and value:
            Layer.read(Path(value))
            try:
                Path(value).read_text("utf-8")
            except UnicodeDecodeError:
                cause = "is not in UTF-8, as Snakemake needs of a --configfile; save it so"
                raise InputError(cause, value) from None


def _prepare_snakemakes_folders() -> None:
    """Make sure that Snakemake can write its records here, and its cache somewhere."""
    records = Path(".snakemake")
    if not os.access(records if records.exists() else ".", os.W_OK):
        raise InputError("is read-only, and a run must write there", Path.cwd())
    cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "snakemake")
    with suppress(OSError):
        cache.mkdir(parents=True, exist_ok=True)
    if not (cache.is_dir() and os.access(cache, os.W_OK)):  # as in many containers
        os.environ["XDG_CACHE_HOME"] = str(records.absolute() / "cache")


def _shipped_profile(option: str, home: Path) -> str:
    """Make `--profile workflow/profiles/NAME` work away from a checkout too."""
    is_ours = option.startswith("workflow/profiles/") and not Path(option).exists()
    return str(home / option) if is_ours else option


def _is_stranded(options: Sequence[str], home: Path) -> bool:
    """Say whether the default run was asked for, with nothing configured and no way to download."""
    harmless = ("--cores", "-c", "--jobs", "-j", "--quiet", "-q", "--keep-going", "-k", "all")
    if not all(option.startswith(harmless) or option.isdigit() for option in options):
        return False
    if any(DOWNLOADS.glob("[!.]*")):
        return False
    if os.environ.get("REGBENCH_MIRROR"):
        return False
    from regbench.corpora.download.fetch import upstream_answers
    from regbench.pipeline.config.loading import check_file_name, load_config

    check_file_name(home, [])
    config = load_config(home, [], {})
    own_data = any(corpus.path or corpus.entities for corpus in config.corpora.values())
    return not (config.mirror or own_data or config.preset != "default" or upstream_answers())
