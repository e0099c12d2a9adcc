"""A receipt: what a job that succeeded was made from, and what it made."""

from pathlib import Path
from typing import Any

import msgspec

from regbench.errors import InputError
from regbench.storage.files import read_record, write_record

VERSION = 1


class Receipt(msgspec.Struct, frozen=True, kw_only=True):
    rule_name: str
    wildcards: dict[str, str]
    job: str  # a module of regbench.jobs
    settings: dict[str, Any]
    code: str  # a digest, as the values of the next two are
    inputs: dict[str, dict[str, str]]  # by the input's name, then by path
    outputs: dict[str, str] = {}

    def save(self, path: Path) -> None:
        write_record(path, "receipt", msgspec.structs.asdict(self), VERSION, indent=1)


def read_receipt(path: Path) -> Receipt | None:
    """One that is missing, damaged or of a later version vouches for nothing."""
    try:
        return msgspec.convert(read_record(path, "receipt", VERSION), Receipt)
    except (InputError, msgspec.ValidationError):
        return None
