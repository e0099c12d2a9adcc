"""Fetching pinned paths with git."""

import os
import subprocess
import tempfile
from pathlib import Path

from regbench.corpora.download.sources import TIMEOUT_SECONDS, GitSource
from regbench.corpora.folders import read_files
from regbench.corpora.reading import RawFile
from regbench.errors import InputError

# From `git rev-parse --local-env-vars`, but for those that carry settings such as a proxy.
_OF_A_REPOSITORY = frozenset(
    f"GIT_{name}"
    for name in "ALTERNATE_OBJECT_DIRECTORIES COMMON_DIR CONFIG DIR GRAFT_FILE IMPLICIT_WORK_TREE "
    "INDEX_FILE INTERNAL_SUPER_PREFIX NAMESPACE NO_REPLACE_OBJECTS OBJECT_DIRECTORY PREFIX "
    "QUARANTINE_PATH REPLACE_REF_BASE SHALLOW_FILE WORK_TREE".split()
)


def git_environment() -> dict[str, str]:
    """Return the environment without GIT_DIR and its like, which name the user's repository."""
    kept = {name: value for name, value in os.environ.items() if name not in _OF_A_REPOSITORY}
    return kept | {"GIT_TERMINAL_PROMPT": "0"}


def from_git(url: str, source: GitSource) -> list[RawFile]:
    """Fetch only the pinned paths of the pinned commit, since the repositories are large."""
    steps = [
        ["init", "--quiet"],
        ["remote", "add", "origin", url],
        ["config", "core.sparseCheckout", "true"],
        ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", source.commit],
        ["checkout", "--quiet", source.commit],
    ]
    stalled = ["-c", "http.lowSpeedLimit=100", "-c", f"http.lowSpeedTime={TIMEOUT_SECONDS}"]
    environment = git_environment()
    with tempfile.TemporaryDirectory() as scratch:
        info = Path(scratch, ".git", "info")
        info.mkdir(parents=True)
        (info / "sparse-checkout").write_text("\n".join(source.paths) + "\n")
        (info / "attributes").write_text("* -text -filter -ident\n")  # the bytes as committed
        for step in steps:
            command = ["git", "-C", scratch, "-c", "core.sparseCheckoutCone=false", *stalled, *step]
            try:
                done = subprocess.run(command, capture_output=True, text=True, env=environment)
            except FileNotFoundError:
                raise InputError("git is not installed") from None
            if done.returncode:
                raise InputError(f"git {step[0]} failed: {' '.join(done.stderr.split())}")
        return read_files(Path(scratch))
