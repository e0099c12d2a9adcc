"""Run one job: convert its arguments, keep its log, write its receipt, and explain a failure."""

import errno
import inspect
import logging
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, get_origin

import msgspec

from regbench.errors import InputError
from regbench.pipeline.locks import announce
from regbench.pipeline.receipts.call import Call
from regbench.pipeline.receipts.checking import describe, with_outputs
from regbench.pipeline.receipts.digests import CACHE, Digests
from regbench.systems import progress

log = logging.getLogger("regbench")


def _arguments(
    run: Callable[..., None], offered: dict[str, Any], inputs: set[str]
) -> dict[str, Any]:
    arguments = {}
    for name, parameter in inspect.signature(run).parameters.items():
        value, kind = offered[name], parameter.annotation
        if name in inputs and get_origin(kind) is not list:  # one file, or none if it is optional
            value = value[0] if value else None
        arguments[name] = msgspec.convert(value, kind, dec_hook=lambda path, text: path(text))
    return arguments


def perform(call: Call, threads: int) -> None:
    digests = Digests(CACHE)
    receipt = describe(call, digests)  # first, so that an edit while the job runs is noticed later
    digests.save()
    run = import_module(f"regbench.jobs.{call.job}").run
    offered = call.wildcards | call.inputs | call.outputs | call.settings | call.options
    offered |= {"threads": threads, "code_digest": receipt.code}
    run(**_arguments(run, offered, set(call.inputs)))
    with_outputs(receipt, call, digests).save(Path(call.receipt))


def _keep_log(file: Path, corpus: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    to_file = logging.FileHandler(file, "w", "utf-8")
    log.setLevel(logging.INFO)
    log.handlers = [to_file, logging.StreamHandler(sys.stderr)]
    progress.log.handlers, progress.log.propagate = [to_file], False
    if not os.environ.get(progress.SHOWN_BY_WORKFLOW):
        to_screen = logging.StreamHandler(sys.stderr)
        to_screen.setFormatter(logging.Formatter(f"{corpus}, %(message)s"))
        progress.log.addHandler(to_screen)


def main(line: str, threads: str, log_file: str) -> int:
    call = Call.parse(line)
    _keep_log(Path(log_file), call.wildcards.get("corpus", call.job))
    try:
        with announce(clear_stale_locks=False):  # in case the job outlives Snakemake
            perform(call, int(threads))
    except InputError as error:
        log.error("Error: %s", error)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            log.error("Error: the %s job ran out of disk space: %s", call.job, error)
        else:
            log.exception("Error: the %s job failed: %s", call.job, error)
    else:
        return 0
    return 1
