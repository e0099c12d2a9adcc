# The config: the defaults, then the user's config.yaml, the preset, the profile and the command line.

import io
import json
import os
import sys
from contextlib import contextmanager, redirect_stderr, suppress
from functools import cache
from pathlib import Path

import msgspec
from snakemake import cli
from snakemake.utils import validate

from regbench.errors import InputError
from regbench.pipeline.config.fix_files import check_fixes
from regbench.pipeline.config.loading import load_config, merged
from regbench.pipeline.paths import DOWNLOADS
from regbench.pipeline.config.project import Project, whole_corpus

HOME = Path(str(workflow.current_basedir)).resolve().parent.parent
IS_MODULE = not workflow.modifier.is_main_snakefile()


@contextmanager
def plain_errors():
    """A fault in the user's files ends the run with its message, and no traceback."""
    try:
        yield
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)


@cache
def command_line():
    """Snakemake's options, profiles included. It tells a Snakefile neither those nor the executor."""
    with redirect_stderr(io.StringIO()), suppress(SystemExit):  # which its API would cause
        return cli.parse_args(sys.argv[1:])[1]


def profile_config():
    """A profile's `config:`, which Snakemake drops whole as soon as the user gives --config."""
    if not workflow.is_main_process:
        return json.loads(os.environ.get("REGBENCH_PROFILE_CONFIG", "{}"))
    values = {}
    has_profile = "SNAKEMAKE_PROFILE" in os.environ or any("--prof" in word for word in sys.argv)
    if has_profile and (profiles := getattr(command_line(), "profile", None)):
        values = cli.parse_config(cli.get_argument_parser(profiles).parse_args([]).config)
    os.environ.update(REGBENCH_PROFILE_CONFIG=json.dumps(values))  # for the jobs on a cluster
    return values


def layered_config():
    if IS_MODULE:
        if workflow.modifier.path_modifier.prefix:
            raise InputError("regbench takes no `prefix`: its paths start from the working folder")
        return load_config(HOME, [], config, as_module=True)
    options = workflow.config_settings
    # They differ if a Snakefile that includes this one has set some.
    overrides = options.config if config == options.overwrite_config else config
    return load_config(HOME, options.configfiles, merged(profile_config(), overrides))


with plain_errors():
    project = Project(layered_config())
    check_fixes(project)


configfile: HOME / "config.yaml"


config.update(json.loads(json.dumps(msgspec.to_builtins(project.config))))
validate(config, "../schemas/config.schema.json", set_default=False)

RESULTS = project.results
SCORED_SPLIT = config["evaluation"]["split"]
