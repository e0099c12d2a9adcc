"""With this folder on the path, the workflow and its jobs run in a fork of `server.py`."""

import os
import sys

_command = sys.orig_argv[1:]
if _command[:2] in (["-m", "regbench"], ["-m", "snakemake"]) or (
    _command and _command[0].endswith("scripts/job.py")
):
    import json
    import socket

    with socket.socket(socket.AF_UNIX) as _server:
        _server.connect(os.environ["WARM_SERVER"])
        socket.send_fds(_server, [b" "], [0, 1, 2])
        _request = [_command, os.getcwd(), dict(os.environ), sys.path]
        _server.sendall(json.dumps(_request).encode() + b"\n")
        os._exit((_server.recv(1) or b"\x89")[0])
