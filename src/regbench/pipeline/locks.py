"""One run at a time in a results folder. The system frees these locks when a process is killed."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from regbench.errors import InputError

_claimed: dict[Path, bool] = {}


def _lock_file(folder: Path) -> IO[str]:
    path = Path(".snakemake", f"regbench-{'-'.join(folder.parts)}.lock")
    path.parent.mkdir(exist_ok=True)
    return path.open("a+")


@contextmanager
def claim(results: Path) -> Iterator[bool]:
    """Take a results folder for a run, and yield whether the file system has locks."""
    if results in _claimed:  # each `use rule` of a module reads the Snakefile anew
        yield _claimed[results]
        return
    with _lock_file(results) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            fcntl.flock(lock, fcntl.LOCK_SH)  # which its jobs share
            _claimed[results] = True
        except BlockingIOError:
            cause = "another run, or a job of a killed one, is at work here; wait for it to end"
            raise InputError(cause, results) from None
        except OSError:
            _claimed[results] = False
        try:
            yield _claimed[results]
        finally:
            del _claimed[results]


def hold(folder: Path, alone: bool = False) -> IO[str]:
    """Keep a folder marked as in use until the returned file is closed. `alone` waits its turn."""
    lock = _lock_file(folder)
    with suppress(OSError):  # the file system has no locks
        fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
    return lock
