"""What this machine has to offer: memory and GPUs."""

import fcntl
import os
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO


def memory_mb() -> int:
    """The memory that is free now, or the container's limit if that is lower."""
    import psutil

    limits = [psutil.virtual_memory().available]
    for path in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    return min(limits) // 10**6


def gpus() -> list[str]:
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [name for name in visible.split(",") if name not in ("", "-1")]
    try:
        command = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    except (OSError, subprocess.CalledProcessError):
        return []


def claim_gpu() -> IO[str] | None:
    """Make one GPU, which no other job of this user has, the only visible one.

    Snakemake counts GPUs but does not say which. The claim lasts while the returned file is open.
    """
    names = gpus()
    if not names or "SLURM_JOB_ID" in os.environ:  # inside a job, Slurm has already chosen
        return None
    while True:
        for name in names:
            file = f"regbench-{os.getuid()}-gpu-{name.replace('/', '-')}.lock"
            lock = Path(tempfile.gettempdir(), file).open("a")  # noqa: SIM115
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                lock.close()
                continue
            os.environ["CUDA_VISIBLE_DEVICES"] = name
            return lock
        time.sleep(0.5)
