"""Which regbench is running."""

import json
import subprocess
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution

from regbench.corpora.download.git import git_environment
from regbench.pipeline.paths import workflow_home


@cache
def current_commit() -> str | None:
    """Return the commit of the checkout, or of the repository that pip installed from."""
    with suppress(OSError, subprocess.CalledProcessError):
        if (workflow_home() / ".git").exists():
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            environment = git_environment()
            return subprocess.check_output(
                command, cwd=workflow_home(), text=True, env=environment, stderr=subprocess.DEVNULL
            ).strip()
    with suppress(PackageNotFoundError, KeyError):
        origin = json.loads(distribution("regbench").read_text("direct_url.json") or "{}")
        return str(origin["vcs_info"]["commit_id"])
    return None
