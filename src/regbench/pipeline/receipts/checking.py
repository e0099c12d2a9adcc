"""Whether a job's receipt still holds. The job and the workflow describe it with the same code."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from regbench.pipeline.receipts.call import Call
from regbench.pipeline.receipts.code import code_digest
from regbench.pipeline.receipts.digests import MISSING, Digests
from regbench.storage.receipts import Receipt, read_receipt


def input_digest(name: str, path: Path, settings: Mapping[str, Any], digests: Digests) -> str:
    if name != "raw":
        return digests.path(path)
    from regbench.pipeline.receipts.raw_files import raw_digest  # most jobs need no reader

    return raw_digest(path, settings, digests)


def describe(call: Call, digests: Digests) -> Receipt:
    """What the job would be made from if it ran now.

    The param `code` names what it loads by name as it runs: a reader, a system, a plugin's files.
    """
    code = [f"regbench.jobs.{call.job}", *call.settings.get("code", ())]
    return Receipt(
        rule_name=call.rule_name,
        wildcards=call.wildcards,
        job=call.job,
        settings=call.settings,
        code="" if call.is_download else code_digest(code, digests),
        inputs={
            name: {path: input_digest(name, Path(path), call.settings, digests) for path in paths}
            for name, paths in call.inputs.items()
        },
    )


def with_outputs(receipt: Receipt, call: Call, digests: Digests) -> Receipt:
    """A download has none: correcting one by hand is allowed, and the tables say so."""
    paths = [] if call.is_download else call.outputs.values()
    return replace(receipt, outputs={path: digests.path(Path(path)) for path in paths})


def holds(call: Call, digests: Digests) -> bool:
    stored = read_receipt(Path(call.receipt))
    if stored is None:
        return False
    now = with_outputs(describe(call, digests), call, digests)
    # As text, since JSON has no tuples, and Python takes 1 for true.
    texts = {json.dumps(receipt.settings, sort_keys=True) for receipt in (now, stored)}
    return len(texts) == 1 and replace(now, settings={}) == replace(stored, settings={})


def altered_outputs(call: Call, digests: Digests) -> list[Path]:
    """Those that are there, but are not what the job wrote."""
    stored = read_receipt(Path(call.receipt))
    written = stored.outputs.items() if stored else ()
    return [Path(p) for p, mark in written if digests.path(Path(p)) not in (mark, MISSING)]
