"""How a download is pinned, and where it is looked for. The catalogue lists the downloads."""

import os
from dataclasses import dataclass
from pathlib import Path

from regbench.errors import InputError

MANIFEST = ".files.json"  # in each fetched folder: the digest of every file as it arrived
TIMEOUT_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class GitSource:
    name: str  # of its folder under downloads/, and of its archive in a mirror
    repository: str  # on GitHub
    commit: str
    paths: tuple[str, ...]  # sparse-checkout patterns
    digest: str  # of the `sha256sum` lines of all files, sorted by name


def upstream() -> str:
    return os.environ.get("REGBENCH_UPSTREAM", "https://github.com").rstrip("/")


def mirror_folder(mirror: str | None) -> Path | None:
    folder = Path(mirror).expanduser() if mirror else None
    if folder is not None and not folder.is_dir():
        raise InputError("is set as the mirror, but is not a folder", folder)
    return folder
