"""The software behind a run, for `provenance.json`."""

import json
import subprocess
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution, version
from typing import Any

from regbench import __version__
from regbench.corpora.download.git import git_environment
from regbench.pipeline.paths import workflow_home

_SCORING_LIBRARIES = ("snakemake", "spacy", "sacrebleu", "rapidfuzz", "scipy")


def _commit() -> str | None:
    """Of the checkout, or of the repository that pip installed from."""
    with suppress(OSError, subprocess.CalledProcessError):
        if (workflow_home() / ".git").exists():
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            return subprocess.check_output(
                command, cwd=workflow_home(), text=True, env=git_environment()
            ).strip()
    with suppress(PackageNotFoundError, KeyError):
        origin = json.loads(distribution("regbench").read_text("direct_url.json") or "{}")
        return str(origin["vcs_info"]["commit_id"])
    return None


@cache
def software() -> dict[str, Any]:
    versions = {name: version(name) for name in _SCORING_LIBRARIES}
    return {"regbench": __version__, "commit": _commit(), "versions": versions}
