"""Run one job: convert its arguments, keep its log, write its receipt, and explain a failure."""

import errno
import inspect
import logging
import os
import platform
import sys
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any, get_origin

import msgspec
from msgspec.structs import replace

from regbench import __version__
from regbench.errors import InputError
from regbench.pipeline import locks
from regbench.pipeline.machine import device_in_use
from regbench.pipeline.receipts import plugin_modules
from regbench.pipeline.receipts.call import Call
from regbench.pipeline.receipts.checking import code_of, describe, output_digests
from regbench.pipeline.receipts.code import imported_packages
from regbench.pipeline.receipts.digests import CACHE, Digests
from regbench.pipeline.receipts.keeping import LOG_HEADING
from regbench.pipeline.receipts.libraries import library_versions
from regbench.storage.files import digest
from regbench.systems import progress

log = logging.getLogger("regbench")


def _arguments(
    run: Callable[..., Any], offered: dict[str, Any], inputs: set[str]
) -> dict[str, Any]:
    arguments = {}
    for name, parameter in inspect.signature(run).parameters.items():
        value, kind = offered[name], parameter.annotation
        if name in inputs and get_origin(kind) is not list:  # one file, or none if it is optional
            value = value[0] if value else None
        arguments[name] = msgspec.convert(value, kind, dec_hook=lambda path, text: path(text))
    return arguments


def perform(call: Call, threads: int, log_file: Path) -> None:
    """Run a job and write its receipt. Its `run` may return further files that it has read."""
    digests = Digests(CACHE)
    receipt = describe(call, digests)  # first, so that an edit while the job runs is noticed later
    code = [] if call.is_download else code_of(call)
    # A checkpoint must not outlive a library that it was trained with.
    fingerprint = digest([receipt.code, library_versions(imported_packages(code, digests))])
    digests.save()
    if any(name.endswith(".py") for name in code):
        plugin_modules.watch(digests)
    run = import_module(f"regbench.jobs.{call.job}").run
    offered = call.wildcards | call.inputs | call.outputs | call.settings | call.options
    offered |= {"threads": threads, "code_digest": fingerprint}
    read = run(**_arguments(run, offered, set(call.inputs))) or ()
    modules = plugin_modules.users_modules(digests)
    code += [name for name in modules if name.endswith(".py") and Path(name).is_file()]
    replace(
        receipt,
        outputs=output_digests(call, digests),
        also_read=modules | {str(path): digests.path(path) for path in read},
        libraries=library_versions(imported_packages(code, digests) & sys.modules.keys()),
        made_with={
            "regbench": __version__,
            "commit": call.commit,
            "python": platform.python_version(),
            "device": device_in_use(),
            "threads": threads,
            "processor_seconds": round(progress.ProcessorTime.seconds(), 1),
        },
        logs={str(log_file): digests.path(log_file)},
    ).save(Path(call.receipt))


def _keep_log(file: Path, call: Call) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"{LOG_HEADING} {call.rule_name}.\n", "utf-8")
    to_file = logging.FileHandler(file, "a", "utf-8")
    log.setLevel(logging.INFO)
    log.handlers = [to_file, logging.StreamHandler(sys.stderr)]
    progress.log.handlers, progress.log.propagate = [to_file], False
    if not os.environ.get(progress.SHOWN_BY_WORKFLOW):
        to_screen = logging.StreamHandler(sys.stderr)
        place = call.wildcards.get("corpus", call.rule_name)
        to_screen.setFormatter(logging.Formatter(f"{place}, %(message)s"))
        progress.log.addHandler(to_screen)


def main(line: str, threads: str, log_file: str) -> int:
    """Run the job that a rule's command describes, and return its exit status."""
    call = Call.parse(line)
    try:
        _keep_log(Path(log_file), call)
        with ExitStack() as held:
            held.enter_context(locks.hold(Path(call.results)))  # the job may outlive Snakemake
            if call.is_download:  # which a run of another preset may be fetching too
                held.enter_context(locks.hold(Path(call.receipt), alone=True))
            perform(call, int(threads), Path(log_file))
    except InputError as error:
        log.error("Error: %s", error)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            log.error("Error: the %s job ran out of disk space: %s", call.rule_name, error)
        elif isinstance(error, OSError) and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            log.error("Error: %s: %s", error.filename, error.strerror)
        else:
            log.exception("Error: the %s job failed: %s", call.rule_name, error)
    else:
        return 0
    return 1
