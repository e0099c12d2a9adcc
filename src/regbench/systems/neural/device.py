"""Choosing the device. A CPU is set up for many small products, and a GPU to be deterministic."""

import ctypes
import logging
import os
import sys

import torch

from regbench.errors import InputError
from regbench.systems.base import Runtime

log = logging.getLogger(__name__)
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def prepare(runtime: Runtime) -> torch.device:
    torch.set_num_threads(runtime.threads)
    torch.set_flush_denormal(True)
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Otherwise glibc hands each large tensor back to the system, and faults it in again.
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, 512 * 2**20)
    if runtime.gpu is False or (runtime.gpu is None and not torch.cuda.is_available()):
        return torch.device("cpu")
    # cuBLAS reads this when it starts. With a fixed workspace, its results repeat.
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    try:
        # A card that is too old for this build of torch fails only when a kernel runs.
        torch.ones(2, device="cuda").sum().item()
    except (AssertionError, RuntimeError) as error:
        visible = os.environ.get("CUDA_VISIBLE_DEVICES", "not set")
        cause = f"{error} (torch {torch.__version__}; CUDA_VISIBLE_DEVICES is {visible})"
        if runtime.gpu and not runtime.cpu_fallback:
            raise InputError(
                f"this job was given a GPU and cannot use it: {cause}. "
                "To train on the CPU instead, set `gpu: false`."
            ) from None
        log.warning("Note: the GPU cannot be used, so this job runs on the CPU: %s.", cause)
        return torch.device("cpu")
    # Otherwise `index_add_` and several gradients add up in whatever order the threads finish.
    torch.set_deterministic_debug_mode("error")
    torch.backends.cudnn.allow_tf32 = False  # with which LSTMs would keep only 10 bits
    return torch.device("cuda")
