"""Run one job: convert its arguments, keep its log, and report a failure in plain words."""

import errno
import gc
import inspect
import json
import logging
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from regbench.errors import InputError
from regbench.pipeline.locks import announce

log = logging.getLogger("regbench")


def _path(kind: type, value: Any) -> Any:
    return kind(value)


def main(kind: str, call: str, threads: str, log_file: str) -> int:
    gc.set_threshold(200_000)  # or collecting would walk over the whole corpus again and again
    Path(log_file).parent.mkdir(parents=True, exist_ok=True)
    log.setLevel(logging.INFO)
    log.handlers = [logging.FileHandler(log_file, "w", "utf-8"), logging.StreamHandler(sys.stderr)]
    try:
        run = import_module(f"regbench.jobs.{kind}").run
        given = {**json.loads(call), "threads": int(threads)}
        running = announce(clear_stale_locks=False)  # in case the job outlives Snakemake
        run(
            **{
                name: msgspec.convert(given[name], parameter.annotation, dec_hook=_path)
                for name, parameter in inspect.signature(run).parameters.items()
            }
        )
        running.close()
    except InputError as error:
        log.error("Error: %s", error)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            log.error("Error: the %s job ran out of disk space: %s", kind, error)
        else:
            log.exception("Error: the %s job failed: %s", kind, error)
    else:
        return 0
    return 1
