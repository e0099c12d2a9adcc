"""What every rule runs: job.py PACKAGE CALL THREADS LOG.

regbench is loaded from the folder PACKAGE, so a conda env needs no copy of it, and sees nothing
else of the environment that Snakemake runs in.
"""

import gc
import sys
from importlib import import_module, util

if __name__ == "__main__":
    gc.set_threshold(200_000)  # or collecting would walk over the whole corpus again and again
    spec = util.spec_from_file_location("regbench", f"{sys.argv[1]}/__init__.py")
    assert spec is not None and spec.loader is not None
    sys.modules["regbench"] = util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["regbench"])
    status = import_module("regbench.jobs.entry").main(*sys.argv[2:])
    gc.freeze()  # the last collection would be a tenth of a short job
    sys.exit(status)
