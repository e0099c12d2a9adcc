"""What every rule runs: job.py PACKAGE CALL THREADS LOG.

regbench is loaded from the folder PACKAGE, so a conda env needs no copy of it, and sees nothing
else of the environment that Snakemake runs in.
"""

import gc
import marshal
import os
import sys
from importlib import import_module, util


def hand_over(address: str, command: list[str]) -> None:
    """Have `regbench.pipeline.fork_server` run a command, and exit. Return if it is not there."""
    import socket

    with socket.socket(socket.AF_UNIX) as server:
        try:
            server.connect(address)
            socket.send_fds(server, [b" "], [0, 1, 2])
            server.sendall(marshal.dumps([command, os.getcwd(), dict(os.environ), sys.path]))
            has_started = server.recv(1)
        except OSError:
            return
        if has_started:
            os._exit((server.recv(1) or b"\x89")[0])  # with no answer it was killed: 137


if __name__ == "__main__":
    if server_address := os.environ.pop("REGBENCH_FORK_SERVER", ""):
        hand_over(server_address, sys.argv)
    gc.set_threshold(200_000)  # or collecting would walk over the whole corpus again and again
    spec = util.spec_from_file_location("regbench", f"{sys.argv[1]}/__init__.py")
    assert spec is not None and spec.loader is not None
    sys.modules["regbench"] = util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["regbench"])
    status = import_module("regbench.jobs.entry").main(*sys.argv[2:])
    gc.freeze()  # the last collection would be a tenth of a short job
    sys.exit(status)
