"""Whether a job's receipt still holds. The job and the workflow describe it with the same code."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from regbench.pipeline.receipts.call import Call
from regbench.pipeline.receipts.code import code_digest
from regbench.pipeline.receipts.digests import MISSING, Digests
from regbench.pipeline.receipts.libraries import changed_libraries
from regbench.pipeline.receipts.plugin_modules import digest_of_read_file
from regbench.storage.receipts import Receipt, read_receipt


def input_digest(name: str, path: Path, settings: Mapping[str, Any], digests: Digests) -> str:
    """Digest an input of a job. Of a raw corpus, only the files that the job reads count."""
    if name != "raw":
        return digests.path(path)
    from regbench.pipeline.receipts.raw_files import raw_digest  # most jobs need no reader

    return raw_digest(path, settings, digests)


def code_of(job: Call | Receipt) -> list[str]:
    """List a job's module, and what its param `code` says that it loads by name as it runs."""
    return [f"regbench.jobs.{job.job}", *job.settings.get("code", ())]


def describe(call: Call, digests: Digests) -> Receipt:
    """Describe what the job would be made from if it ran now."""
    return Receipt(
        rule_name=call.rule_name,
        wildcards=call.wildcards,
        job=call.job,
        settings=call.settings,
        code="" if call.is_download else code_digest(code_of(call), digests),
        inputs={
            name: {path: input_digest(name, Path(path), call.settings, digests) for path in paths}
            for name, paths in call.inputs.items()
        },
        environment="" if call.is_download else call.environment,
    )


def output_digests(call: Call, digests: Digests) -> dict[str, str]:
    """Digest a job's outputs. A download's are left out, since it may be corrected by hand."""
    return {} if call.is_download else {p: digests.path(Path(p)) for p in call.outputs.values()}


def upgraded_libraries(receipt: Receipt) -> dict[str, str]:
    """Return a receipt's versions that have changed. A conda env's file stands for its own."""
    return {} if receipt.environment else changed_libraries(receipt.libraries)


def holds(call: Call, digests: Digests) -> bool:
    """Say whether the job's receipt matches its settings, code, libraries, inputs and outputs."""
    stored = read_receipt(Path(call.receipt))
    if stored is None or upgraded_libraries(stored):
        return False
    now = describe(call, digests)
    # As text, since JSON has no tuples, and Python takes 1 for true.
    settings = {json.dumps(receipt.settings, sort_keys=True) for receipt in (now, stored)}
    fields = ("rule_name", "wildcards", "code", "inputs", "environment")
    return (
        len(settings) == 1
        and all(getattr(now, field) == getattr(stored, field) for field in fields)
        and stored.outputs == output_digests(call, digests)
        and all(digest_of_read_file(Path(p), digests) == d for p, d in stored.also_read.items())
    )


def altered_outputs(receipt: Receipt, digests: Digests) -> list[Path]:
    """List the outputs that exist, but are not what the job wrote."""
    written = receipt.outputs.items()
    return [Path(p) for p, mark in written if digests.path(Path(p)) not in (mark, MISSING)]
