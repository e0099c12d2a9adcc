"""With this folder on the path, the workflow itself runs in the fork server, as its jobs do."""

import os
import sys

if sys.orig_argv[1:3] in (["-m", "regbench"], ["-m", "snakemake"]):
    import runpy

    _job = runpy.run_path(os.path.join(os.path.dirname(__file__), "../../scripts/job.py"))
    if _address := os.environ.get("REGBENCH_FORK_SERVER"):
        _job["hand_over"](_address, sys.orig_argv[1:])
