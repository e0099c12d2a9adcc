"""What this machine has to offer: its processor, memory and GPUs."""

import fcntl
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO


def memory_mb() -> int:
    """Return the memory that is free now, or the container's limit if that is lower."""
    import psutil

    limits = [psutil.virtual_memory().available]
    for path in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    return min(limits) // 10**6


def device_in_use() -> str:
    """Name the GPU on which this process has computed, or else the processor."""
    if (torch := sys.modules.get("torch")) and torch.cuda.is_initialized():
        with suppress(RuntimeError):  # the card cannot be used, so the job fell back
            torch.ones(2, device="cuda").sum().item()
            return f"cuda: {torch.cuda.get_device_name()}"
    with suppress(OSError):
        if name := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return f"cpu: {name[1]}"
    return f"cpu: {platform.machine()}"


def gpus() -> list[str]:
    """List the GPUs that this process may use."""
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
