"""Choosing the device, and setting the processor up for many small products."""

import ctypes
import os
import sys

import torch

from regbench.errors import InputError
from regbench.systems.base import Runtime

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
    try:
        torch.ones(1, device="cuda")
    except (AssertionError, RuntimeError) as error:
        visible = os.environ.get("CUDA_VISIBLE_DEVICES", "not set")
        raise InputError(
            f"this job was given a GPU and cannot use it: {error} "
            f"(torch {torch.__version__}; CUDA_VISIBLE_DEVICES is {visible}). "
            "To train on the CPU instead, set `gpu: false`."
        ) from None
    return torch.device("cuda")
