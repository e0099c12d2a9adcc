"""Telling a live run from a killed one, whose lock Snakemake would wait to be told about."""

import fcntl
import shutil
from contextlib import suppress
from pathlib import Path
from typing import IO

RUNNING = Path(".snakemake/regbench-running")


def announce(clear_stale_locks: bool) -> IO[str]:
    """Mark this folder as in use until the returned file is closed, or the process dies."""
    RUNNING.parent.mkdir(exist_ok=True)
    mark = RUNNING.open("a+")
    if clear_stale_locks:
        with suppress(OSError):  # somebody else is running, or the file system has no locks
            fcntl.flock(mark, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(RUNNING.parent / "locks", ignore_errors=True)
    with suppress(OSError):
        fcntl.flock(mark, fcntl.LOCK_SH)
    return mark
